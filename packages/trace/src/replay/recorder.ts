import { mustBe } from '@agentrig/internal/invalid-argument';
import {
  type ChunkSource,
  type Ending,
  firstEnding,
  observeStream,
} from '@agentrig/internal/observe-stream';
import type { Tracer } from '../tracer.js';
import type { Fields } from '../write/copy-attributes.js';
import { type LineWriter, WRITER } from '../write/line-writer.js';
import type { CallTape, TapeCall } from './call-tape.js';
import { encodeValue } from './encode-value.js';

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

  constructor(tracer: Pick<Tracer, 'runId'>) {
    this.#writer = Reflect.get(Object(tracer), WRITER);
    if (!this.#writer) throw mustBe('tracer', 'a Tracer', tracer);
    this.#write('recording', 'recording', { redaction: this.#writer.redactor.isOn });
  }

  /** Runs `live`, and records its result or error. */
  async call<Output>(call: TapeCall, live: () => Output | PromiseLike<Output>): Promise<Output> {
    const call_id = this.#begin(call, false);
    let output: Output | undefined;
    const end = firstEnding(call.signal, (ending) => this.#end(call, { call_id }, ending, output));
    try {
      output = await live();
      end({ status: 'ok' });
      return output;
    } catch (error) {
      end({ status: 'error', error });
      throw error;
    }
  }

  /** Opens `live`, and records each chunk as it is read, then how the stream ended. */
  stream<Chunk>(call: TapeCall, live: () => ChunkSource<Chunk>): AsyncIterableIterator<Chunk> {
    const call_id = this.#begin(call, true);
    let chunks = 0;
    let isOpen = true;
    return observeStream(live, {
      signal: call.signal,
      run: (step) => step(),
      onChunk: (chunk) => {
        if (!isOpen) return;
        this.#write('call_chunk', call.name, {
          call_id,
          index: chunks++,
          ...this.#store(call, chunk),
        });
      },
      onEnd: (ending) => {
        isOpen = false;
        this.#end(call, { call_id, chunks }, ending, undefined);
      },
    });
  }

  #begin({ kind, name, input }: TapeCall, stream: boolean): string {
    const call_id = this.#writer.newId();
    const { stored } = encodeValue(input, this.#writer.redactor);
    this.#write('call', name, { call_id, kind, stream, input: stored });
    return call_id;
  }

  #end(call: TapeCall, fields: Fields, ending: Ending, output: unknown): void {
    const value = 'error' in ending ? ending.error : output;
    const stored = value === undefined ? {} : this.#store(call, value, 'error' in ending);
    this.#write('call_end', call.name, { ...fields, outcome: ending.status, ...stored });
  }

  #store(call: TapeCall, value: unknown, isError = false): Fields {
    const { stored, redacted, lost } = encodeValue(value, this.#writer.redactor);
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
