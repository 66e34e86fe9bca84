import { mustBe } from '@agentrig/internal/arguments';
import type { TraceLine } from '../format.js';
import { fileModules, pathOf } from '../node-builtins.js';

/**
 * Where a tracer's lines go. What a sink throws or rejects with reaches `onError`.
 *
 * @example
 * new Tracer({ write: (line) => console.log(JSON.stringify(line)) });
 */
export interface TraceSink {
  /** Gets each line at once, as redacted JSON data. Work that outlives `close` still writes. */
  write(line: TraceLine): unknown;
  /** Wraps the code that runs inside a span, to give it a context. Call `callback` at once. */
  runInSpan?(spanId: string, callback: () => void): void;
  /** Called by the first `tracer.close()`, once the writes so far have settled. */
  close?(): unknown;
}

/** A file's path, a sink, or a list of them. An empty list traces nothing, at almost no cost. */
export type TraceTarget = string | URL | TraceSink | readonly (string | URL | TraceSink)[];

export function sinksOf(target: TraceTarget): TraceSink[] {
  return [target].flat().map((one) => {
    if (one instanceof URL || (typeof one === 'string' && one !== '')) return fileSink(one);
    if (typeof one === 'object' && typeof one?.write === 'function') return one;
    throw mustBe("A tracer's target", 'a path, a sink with a write method, or a list of them', one);
  });
}

const NEWLINE = 0x0a;

/**
 * Appends each line with one system call, so a killed process loses nothing and the lines of
 * several processes do not mix.
 */
function fileSink(location: string | URL): TraceSink {
  const { fs, paths } = fileModules();
  const path = paths.resolve(pathOf(location));
  let descriptor: number | undefined;
  let state: 'new' | 'used' | 'closed' = 'new';

  function append(text: string): void {
    if (descriptor === undefined) {
      makeFolder(paths.dirname(path));
      descriptor = fs.openSync(path, 'a+', 0o600);
      if (endsMidLine(descriptor)) fs.writeSync(descriptor, '\n');
    }
    const written = fs.writeSync(descriptor, text);
    if (written === Buffer.byteLength(text)) return;
    // Only a full disk or a pipe takes part of a line. The rest then goes through, or throws why.
    fs.writeFileSync(descriptor, Buffer.from(text).subarray(written));
  }

  /** Node's own recursive `mkdir` spins for ever where no folder can be made, as under /proc. */
  function makeFolder(folder: string): void {
    if (fs.existsSync(folder) || folder === paths.dirname(folder)) return;
    makeFolder(paths.dirname(folder));
    try {
      fs.mkdirSync(folder, 0o700);
    } catch (error) {
      // Another process may have made it first.
      if (!fs.existsSync(folder)) throw error;
    }
  }

  function endsMidLine(file: number): boolean {
    const { size } = fs.fstatSync(file);
    const last = new Uint8Array(1);
    return size > 0 && fs.readSync(file, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
  }

  function release(): void {
    const file = descriptor;
    descriptor = undefined;
    if (file !== undefined) fs.closeSync(file);
  }

  return {
    write(line) {
      if (state === 'new') state = 'used';
      let staysOpen = false;
      try {
        append(`${JSON.stringify(line)}\n`);
        staysOpen = state !== 'closed';
      } finally {
        // Reopening ends a line that a failure cut short, and a late line leaves no file open.
        if (!staysOpen) release();
      }
    },
    close() {
      const isUntouched = state === 'new';
      state = 'closed';
      try {
        if (isUntouched) append('');
      } finally {
        release();
      }
    },
  };
}
