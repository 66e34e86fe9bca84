import { mustBe } from '@agentrig/internal/arguments';
import {
  type ChunkSource,
  type Ending,
  firstEnding,
  observeStream,
} from '@agentrig/internal/observe-stream';
import { RULES_VERSION } from '@agentrig/internal/rules-version';
import type { Tracer } from '../tracer.js';
import { type Fields, type LineWriter, WRITER, type WriterHolder } from '../write/line-writer.js';
import { Lookalikes } from './lookalikes.js';
import { RECORDING_FORMAT } from './recording-format.js';
import { pathsOf, type Redacted } from './redact-stored.js';
import { StreamRedactor } from './stream/stream-redactor.js';
import { ValueWriter, type Written } from './value-writer.js';

/** A call to something outside the program. */
export interface TapeCall {
  /** What is called: `model`, `tool`, or a kind of your own. */
  readonly kind: string;
  /** The model or the tool. */
  readonly name: string;
  /** All that decides the outcome, such as the request or the arguments. */
  readonly input: unknown;
  /** If it aborts first, its reason is recorded as the outcome, even if the call never settles. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * The interface of both `Recorder` and `Replayer`, so that one program runs with either.
 *
 * @example
 * const order = await tape.call({ kind: 'tool', name: 'lookup', input: args }, () => lookup(args));
 */
export interface CallTape {
  /** For a replay: the version of the rules that its recording was made under. */
  readonly rulesVersion?: number | undefined;
  /** Returns the outcome of `live`. A recorder runs it, and a replayer never does. */
  call<Output>(call: TapeCall, live: () => Output | PromiseLike<Output>): Promise<Output>;
  /** The same for chunks. If `live` throws, the first read does. */
  stream<Chunk>(call: TapeCall, live: () => ChunkSource<Chunk>): AsyncIterableIterator<Chunk>;
}

interface OpenCall {
  readonly call_id: string;
  /** Writes the call's last line. */
  end(ending: Ending, fields?: Fields, output?: unknown): void;
}

/** A stretch of a recording that refers to nothing outside itself. */
interface Section {
  readonly values: ValueWriter;
  /** How many gaps the trace had before it. */
  readonly gaps: number;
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
  #section: Section;

  constructor(tracer: Pick<Tracer, 'runId'>) {
    const writer = (tracer as WriterHolder | undefined)?.[WRITER];
    if (!writer) throw mustBe('tracer', 'a Tracer', tracer);
    this.#writer = writer;
    this.#section = this.#openSection();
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
   * Opens `live`, and records its chunks and how it ended. The reader gets each chunk at once. With
   * redaction on, about 40 characters wait to be written until they are known not to begin a
   * secret, so a killed process loses them. More wait with `standIns`, or after a private key's
   * header.
   *
   * To find secrets that span chunks, it joins chunks that are strings, and strings under keys such
   * as `text`, `delta`, `content` and `arguments`. It can miss the token `bytes` of `logprobs`, a
   * key that the stream cut off, a private key without a footer, and the start of a match of your
   * own pattern that has spaces and is over 40 characters long.
   */
  stream<Chunk>(call: TapeCall, live: () => ChunkSource<Chunk>): AsyncIterableIterator<Chunk> {
    const { call_id, end } = this.#begin(call, true);
    const redactor = new StreamRedactor(this.#writer.redactor);
    let chunks = 0;
    let isOpen = true;
    return observeStream(live, {
      signal: call.signal,
      onChunk: (chunk) => {
        if (!isOpen) return;
        const index = chunks++;
        redactor.push(chunk, (safe) => {
          const flaws = this.#flawsOf(call, safe);
          this.#write('call_chunk', call.name, { call_id, index, value: safe.stored, ...flaws });
        });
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
    const { kind, name } = call;
    const input = this.#pack(call.input, `${kind} input`);
    this.#write('call', name, { call_id, kind, stream, input: input.packed });
    const hasSecret = pathsOf(input, 'redacted').length > 0;
    const stopWatching = hasSecret ? this.#lookalikes.watch(kind, name, input) : undefined;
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
    const line = { ...fields, outcome: ending.status };
    if (value !== undefined) {
      const written = this.#pack(value, `${call.kind} outcome`);
      const flaws = this.#flawsOf(call, written, 'error' in ending);
      Object.assign(line, { value: written.packed }, flaws);
    }
    this.#write('call_end', call.name, line);
  }

  #openSection(): Section {
    const { redactor } = this.#writer;
    const gaps = this.#countGaps();
    const { seq } = this.#write('recording', 'recording', {
      format: RECORDING_FORMAT,
      redaction: redactor.isOn,
      ...(redactor.standIns && { stand_ins: redactor.standIns.keyCheck }),
      rules: RULES_VERSION,
    });
    return { values: new ValueWriter(redactor, Number(seq)), gaps };
  }

  /** The tracer of release 0.1.0 does not count them. A reader still notices a missing part. */
  #countGaps(): number {
    return this.#writer.countGaps?.() ?? 0;
  }

  /** Starts afresh when a sink may lack earlier lines, or when there is too much to remember. */
  #pack(value: unknown, series: string): Written {
    const { values, gaps } = this.#section;
    if (values.isFull || gaps !== this.#countGaps()) this.#section = this.#openSection();
    return this.#section.values.write(value, series);
  }

  #flawsOf(call: TapeCall, value: Redacted, isError = false): Fields | undefined {
    if (value.flaws.length === 0) return undefined;
    const [redacted, lost] = [pathsOf(value, 'redacted'), pathsOf(value, 'lost')];
    // Errors often hold a socket or a cycle that nobody reads, so only the replay mentions those.
    if (lost.length > 0 && !isError) {
      this.#writer.report(
        `The ${call.kind} ${call.name} gave a value that a replay will lack`,
        lost[0],
      );
    }
    return { ...(redacted.length > 0 && { redacted }), ...(lost.length > 0 && { lost }) };
  }

  #write(type: string, name: string, fields: Fields): Fields {
    const line = Object.assign(this.#writer.begin(type, name), fields);
    this.#writer.write(line);
    return line;
  }
}

export function checkTapeCall(call: TapeCall): void {
  if (typeof call?.kind !== 'string') throw mustBe("A call's kind", 'a string', call?.kind);
  if (typeof call.name !== 'string') throw mustBe("A call's name", 'a string', call.name);
}
