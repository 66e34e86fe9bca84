// npm builds a git dependency through `prepare`, and pnpm through `prepack`. pnpm also runs
// `prepare` on every install in a checkout, where the bundle is not wanted.
import { execSync } from 'node:child_process';

const isPnpm = /pnpm[^/\\]*$/.test(process.env.npm_execpath ?? '');
if (!isPnpm) execSync('npm run bundle', { stdio: 'inherit' });
