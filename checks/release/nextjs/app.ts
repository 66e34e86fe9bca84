import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listen } from '@agentrig/internal/testing/serve';
import { packAll } from '../install/pack.js';
import { Project, run } from '../install/project.js';
import { readFiles } from '../manual/read-files.js';
import { eventually } from './eventually.js';

const FOLDER = 'examples/nextjs';

/** A copy of the example outside the checkout, and its server. */
export class App {
  readonly directory: string;
  readonly url: string;
  /** All that its servers have printed. */
  log = '';
  #server: ChildProcess | undefined;

  private constructor(directory: string, url: string) {
    this.directory = directory;
    this.url = url;
    process.once('exit', () => this.#killGroup());
  }

  /** Follows the example's README. */
  static async install(): Promise<App> {
    const project = new Project();
    for (const { path, text } of readFiles(FOLDER)) project.write(path, text);
    for (const [folder, tarball] of packAll()) project.copy(tarball, `tarballs/${folder}.tgz`);
    const directory = join(project.directory, FOLDER);
    run(directory, 'npm', 'run', 'setup', '--', '--no-audit', '--no-fund', '--prefer-offline');
    const placeholder = await listen(() => {});
    await placeholder.close();
    return new App(directory, placeholder.url);
  }

  build(): void {
    run(this.directory, 'npm', 'run', 'build');
  }

  async start(script: 'start' | 'dev', env: Record<string, string>): Promise<void> {
    await this.kill();
    const from = this.log.length;
    const server = spawn('npm', ['run', script, '--', '--port', new URL(this.url).port], {
      cwd: this.directory,
      env: { ...process.env, ...env },
      // npm, its shell and Next's workers are then one group.
      detached: true,
    });
    this.#server = server;
    for (const output of [server.stdout, server.stderr]) {
      output.on('data', (text) => {
        this.log += text;
      });
    }
    await eventually('the server is ready', () => this.log.includes('Ready in', from));
  }

  /** With SIGKILL, so that it can save nothing. */
  async kill(): Promise<void> {
    if (this.#killGroup() && this.#server) await once(this.#server, 'close');
    this.#server = undefined;
  }

  edit(file: string, before: string, after: string): void {
    const path = join(this.directory, file);
    const text = readFileSync(path, 'utf8');
    if (!text.includes(before)) throw new Error(`${file} no longer has "${before}".`);
    writeFileSync(path, text.replace(before, after));
  }

  #killGroup(): boolean {
    const server = this.#server;
    return server?.pid !== undefined && server.exitCode === null && process.kill(-server.pid, 9);
  }
}
