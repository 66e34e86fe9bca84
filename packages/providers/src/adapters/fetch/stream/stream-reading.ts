import type { ModelOutcome } from '@agentrig/internal/model-layer';
import { ProviderReportedError } from '../../../errors/provider-reported-error.js';
import { reportedErrorIn } from '../../../errors/reported-error-in.js';
import { asFields, asText, type Fields } from '../../../fields.js';
import { accumulatorFor } from '../../../formats/accumulator-for.js';
import { type FrameDecoder, frameDecoder } from '../../../stream/frame-decoder.js';
import type { StreamAccumulator } from '../../../wire-format.js';
import type { StreamDialect } from '../describe/http-call.js';
import { outcomeOf } from '../describe/outcome-of.js';
import type { ResponseHead } from '../response-head.js';
import { unwrapEvent } from './aws-events.js';

/** What the layers see of a stream: its head, each whole event, then whatever closes it. */
export interface StreamPart {
  readonly kind: 'head' | 'event' | 'close';
  readonly reading: StreamReading;
  readonly bytes: Uint8Array;
  event?: Fields;
  isContent?: boolean;
  error?: unknown;
}

/** Follows the stream of one attempt, live or replayed. */
export class StreamReading {
  /** Whether the final event has come. Usage may still follow it. */
  isComplete = false;
  /** The parts that were read and that the client has not been given. */
  readonly withheld = new Set<StreamPart>();
  readonly #dialect: StreamDialect;
  readonly #accumulator: StreamAccumulator;
  readonly #decoder: FrameDecoder;
  readonly #events: Fields[] = [];
  /** The Responses API's accumulator keeps finished items only. */
  #deltas = '';

  constructor(
    readonly head: ResponseHead,
    dialect: StreamDialect,
  ) {
    this.#dialect = dialect;
    this.#accumulator = accumulatorFor(dialect.format);
    this.#decoder = frameDecoder(dialect.framing, (event) => this.#events.push(asFields(event)));
  }

  read(kind: StreamPart['kind'], bytes: Uint8Array = new Uint8Array()): StreamPart {
    const part: StreamPart = { kind, reading: this, bytes };
    this.withheld.add(part);
    try {
      this.#decoder.push(bytes);
      if (kind === 'close') this.#decoder.end();
      for (const event of this.#events.splice(0)) this.#follow(event, part);
    } catch (error) {
      part.error = error;
    }
    return part;
  }

  outcome(): ModelOutcome {
    const outcome = outcomeOf(this.#dialect.format, this.#accumulator.response(), this.isComplete);
    return { ...outcome, output: this.#deltas || outcome.output };
  }

  #follow(sent: Fields, part: StreamPart): void {
    const event = this.#dialect.framing === 'aws-event-stream' ? unwrapEvent(sent) : sent;
    part.event = event;
    if (this.#dialect.format.stream.isChunk(event)) {
      const { hasContent, isFinal } = this.#accumulator.push(event);
      part.isContent ||= hasContent;
      this.isComplete = isFinal ?? this.isComplete;
      this.#deltas += asText(event.delta);
    }
    const reported = reportedErrorIn(event);
    if (reported) throw new ProviderReportedError(reported);
  }
}
