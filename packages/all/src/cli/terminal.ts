import { printable } from '@agentrig/internal/printable';
import { hidePasswords } from './source/passwords.js';
import { jsonValue } from './text.js';

interface Output {
  write(text: string): unknown;
  readonly isTTY?: boolean;
}

export interface Streams {
  readonly stdout: Output;
  readonly stderr: Output;
}

/** A write for each line would take longer than all else in a long listing. */
const BLOCK_LENGTH = 65_536;

/** Everything a command shows goes through here, so that text from a file stays text. */
export class Terminal {
  /** A command sets 1 when it worked but its check failed, as for an invalid file. */
  exitCode: 0 | 1 = 0;
  readonly #streams: Streams;
  readonly #given: readonly string[];

  /** No warning shows a password that is in one of the `given` arguments. */
  constructor(streams: Streams, given: readonly string[]) {
    this.#streams = streams;
    this.#given = given;
  }

  print(lines: Iterable<string>): void {
    let block = '';
    for (const line of lines) {
      block += `${printable(line)}\n`;
      if (block.length < BLOCK_LENGTH) continue;
      this.#streams.stdout.write(block);
      block = '';
    }
    if (block !== '') this.#streams.stdout.write(block);
  }

  /** A key with no value is `null`, so that a command's keys are the same from run to run. */
  printJson(value: unknown): void {
    this.print(JSON.stringify(value, jsonValue, 2).split('\n'));
  }

  warn(line: string): void {
    this.showProgress('');
    this.#streams.stderr.write(`agentrig: ${printable(hidePasswords(line, this.#given))}\n`);
  }

  /** Rewrites one line in place, on a terminal only. An empty line clears it. */
  showProgress(line: string): void {
    const { stderr } = this.#streams;
    if (stderr.isTTY) stderr.write(`\r\x1b[K${printable(line)}`);
  }
}
