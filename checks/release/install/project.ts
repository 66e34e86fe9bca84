import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const scratch = mkdtempSync(join(tmpdir(), 'agentrig-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** An empty npm project outside the checkout, which is removed when the process ends. */
export class Project {
  readonly directory: string = mkdtempSync(join(scratch, 'project-'));

  constructor() {
    this.write('package.json', JSON.stringify({ name: 'consumer', private: true }));
  }

  write(file: string, text: string): void {
    const path = join(this.directory, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }

  /** Copies a file or a folder to `target`, a path within the project. */
  copy(source: string, target: string): void {
    cpSync(source, join(this.directory, target), { recursive: true, verbatimSymlinks: true });
  }

  run(command: string, ...args: string[]): string {
    return run(this.directory, command, ...args);
  }

  install(...args: string[]): void {
    this.run('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...args);
  }
}

/** Returns what the command printed, and throws with all its output if it fails. */
export function run(cwd: string, command: string, ...args: string[]): string {
  // What pnpm and npm hand to their scripts would make a user's project look like the checkout.
  const inherited =
    /^(npm_(package|lifecycle|execpath|config_(local_prefix|user_agent))|NODE_PATH$)/;
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !inherited.test(key)),
  );
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    env,
    encoding: 'utf8',
  });
  if (status === 0) return stdout;
  throw new Error(`${command} ${args.join(' ')} failed.\n${stdout}${stderr}`, { cause: error });
}
