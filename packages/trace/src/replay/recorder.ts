import { mustBe } from '@agentrig/internal/arguments';
import {
  type ChunkSource,
  type Ending,
  firstEnding,
  observeStream,
} from '@agentrig/internal/observe-stream';
import type { Tracer } from '../tracer.js';
import type { Fields } from '../write/copy-attributes.js';
import { type LineWriter, WRITER } from '../write/line-writer.js';
import { type CallTape, checkTapeCall, type TapeCall } from './call-tape.js';
import { type Encoded, encodeValue } from './encode-value.js';
import { Lookalikes } from './secret-hint.js';
import { StreamRedactor } from './stream/stream-redactor.js';

interface OpenCall {
  readonly call_id: string;
  /** Writes the call's last line. */
  end(ending: Ending, fields?: Fields, output?: unknown): void;
}

/**
 * Adds to a trace what replay needs: the input and outcome of each call, redacted as the tracer
 * redacts. Like tracing, it never changes what a call returns or throws.
 *
 * @example
 * const tape = new Recorder(tracer);
 * const reply = await tape.call({ kind: 'model', name: model, input: request }, () => send(request));
 */
export class Recorder implements CallTape {
  readonly #writer: LineWriter;
  readonly #lookalikes = new Lookalikes();

  constructor(tracer: Pick<Tracer, 'runId'>) {
    this.#writer = Reflect.get(Object(tracer), WRITER);
    if (!this.#writer) throw mustBe('tracer', 'a Tracer', tracer);
    this.#write('recording', 'recording', { redaction: this.#writer.redactor.isOn });
  }

  /** Runs `live`, and records its result or error. */
  async call<Output>(call: TapeCall, live: () => Output | PromiseLike<Output>): Promise<Output> {
    const open = this.#begin(call, false);
    let output: Output | undefined;
    const end = firstEnding(call.signal, (ending) => open.end(ending, {}, output));
    try {
      output = await live();
      end({ status: 'ok' });
      return output;
    } catch (error) {
      end({ status: 'error', error });
      throw error;
    }
  }

  /**
   * Opens `live`, and records its chunks, then how it ended. The reader gets each chunk at once,
   * but the last few words of a text are written only when it is clear that they begin no secret.
   */
  stream<Chunk>(call: TapeCall, live: () => ChunkSource<Chunk>): AsyncIterableIterator<Chunk> {
    const { call_id, end } = this.#begin(call, true);
    const redactor = new StreamRedactor(this.#writer.redactor);
    let chunks = 0;
    let isOpen = true;
    return observeStream(live, {
      signal: call.signal,
      run: (step) => step(),
      onChunk: (chunk) => {
        if (!isOpen) return;
        const index = chunks++;
        redactor.push(chunk, (encoded) =>
          this.#write('call_chunk', call.name, { call_id, index, ...this.#store(call, encoded) }),
        );
      },
      onEnd: (ending) => {
        isOpen = false;
        redactor.end();
        end(ending, { chunks });
      },
    });
  }

  #begin(call: TapeCall, stream: boolean): OpenCall {
    checkTapeCall(call);
    const call_id = this.#writer.newId();
    const { stored, redacted } = encodeValue(call.input, this.#writer.redactor);
    this.#write('call', call.name, { call_id, kind: call.kind, stream, input: stored });
    const stopWatching = redacted.length > 0 ? this.#lookalikes.watch(call, stored) : undefined;
    return {
      call_id,
      end: (ending, fields, output) => {
        const secret_hint = stopWatching?.();
        const hint = secret_hint !== undefined && { secret_hint };
        this.#end(call, { call_id, ...fields, ...hint }, ending, output);
      },
    };
  }

  #end(call: TapeCall, fields: Fields, ending: Ending, output: unknown): void {
    const value = 'error' in ending ? ending.error : output;
    const stored =
      value !== undefined &&
      this.#store(call, encodeValue(value, this.#writer.redactor), 'error' in ending);
    this.#write('call_end', call.name, { ...fields, outcome: ending.status, ...stored });
  }

  #store(call: TapeCall, { stored, redacted, lost }: Encoded, isError = false): Fields {
    // Errors often hold a socket or a cycle that nobody reads, so only the replay mentions those.
    if (lost.length > 0 && !isError) {
      this.#writer.report(
        `The ${call.kind} ${call.name} gave a value that a replay will lack`,
        lost[0],
      );
    }
    return {
      value: stored,
      ...(redacted.length > 0 && { redacted }),
      ...(lost.length > 0 && { lost }),
    };
  }

  #write(type: string, name: string, fields: Fields): void {
    this.#writer.write(Object.assign(this.#writer.begin(type, name), fields));
  }
}
