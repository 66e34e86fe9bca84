import { printable } from '@agentrig/internal/printable';

interface Output {
  write(text: string): unknown;
  readonly isTTY?: boolean;
}

export interface Streams {
  readonly stdout: Output;
  readonly stderr: Output;
}

/** Everything a command shows goes through here, so that text from a file stays text. */
export class Terminal {
  /** A command sets 1 when it worked but its check failed, as for an invalid file. */
  exitCode: 0 | 1 = 0;
  readonly #streams: Streams;

  constructor(streams: Streams) {
    this.#streams = streams;
  }

  print(lines: Iterable<string>): void {
    for (const line of lines) this.#streams.stdout.write(`${printable(line)}\n`);
  }

  /** A key with no value is `null`, so that a command's keys are the same from run to run. */
  printJson(value: unknown): void {
    this.print(JSON.stringify(value, (_key, field) => field ?? null, 2).split('\n'));
  }

  warn(line: string): void {
    this.showProgress('');
    this.#streams.stderr.write(`agentrig: ${printable(line)}\n`);
  }

  /** Rewrites one line in place, on a terminal only. An empty line clears it. */
  showProgress(line: string): void {
    const { stderr } = this.#streams;
    if (stderr.isTTY) stderr.write(`\r\x1b[K${printable(line)}`);
  }
}
