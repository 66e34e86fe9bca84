// The report's script and style are checked in as one generated module, so that the build, the
// tests on the source and an install from git all need no step of their own for them.
import { join } from 'node:path';
import { build } from 'esbuild';

const trace = join(import.meta.dirname, '../../packages/trace');

export const BUNDLE_PATH = join(trace, 'src/html/page-bundle.ts');

export async function pageBundle(): Promise<string> {
  const [script, style] = await Promise.all([bundle('main.ts'), bundle('page.css')]);
  return `// Generated from packages/trace/page by \`npx pnpm --dir checks report-bundle\`. Do not edit.
// biome-ignore-all format: generated
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code

export const PAGE_SCRIPT: string = ${JSON.stringify(script)};

export const PAGE_STYLE: string = ${JSON.stringify(style)};
`;
}

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(trace, 'page', entry)],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    write: false,
  });
  return outputFiles.map(({ text }) => text.trim()).join('');
}
