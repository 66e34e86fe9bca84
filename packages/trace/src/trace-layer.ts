import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import {
  auxiliaryRequestOf,
  type ModelAttempt,
  type ModelCall,
  type ModelCodec,
  type ModelLayer,
  type ModelOutcome,
  type ModelRequest,
  type ModelStream,
  stackLayers,
} from '@agentrig/internal/model-layer';
import type { ChunkSource } from '@agentrig/internal/observe-stream';
import { markRulesVersion, RULES_VERSION } from '@agentrig/internal/rules-version';
import { onAbort } from '@agentrig/internal/signals';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { TraceAttributes } from './format.js';
import type { CallTape, TapeCall } from './replay/recorder.js';
import { ASKER, type Asker } from './replay/reply-order.js';
import type { Tracer } from './tracer.js';
import type { TraceSpan } from './write/span.js';

/** What tracing model calls needs of a `Tracer`, of this or any other installed version. */
export type ModelTracer = Pick<Tracer, 'span' | 'stream'>;

/** How a binding traces model calls. */
export interface ModelTracingOptions {
  /** The `label` of each span, by which reports group the cost. */
  readonly label?: string | undefined;
  /**
   * A `Recorder` that saves each call, or a `Replayer` that answers in place of the model. Give the
   * same tape to `traceTools`, or the tools really run in a replay.
   */
  readonly tape?: CallTape | undefined;
}

/**
 * Writes a span for each attempt, and records or replays it inside that span. The bindings for
 * each stack and `createRig` are built on this layer.
 */
export function traceLayer(tracer: ModelTracer, options: ModelTracingOptions = {}): ModelLayer {
  checkTracing(tracer, options);
  const spans = spanLayer(tracer, options);
  const { tape } = options;
  const rulesVersion = tape?.rulesVersion ?? RULES_VERSION;
  const marking = rulesVersion === RULES_VERSION ? [] : [rulesLayer(rulesVersion)];
  return {
    ...(tape ? stackLayers(spans, ...marking, tapeLayer(tape, rulesVersion)) : spans),
    handling: () => ({ rulesVersion, hasTape: tape !== undefined }),
  };
}

function checkTracing(tracer: ModelTracer, options: ModelTracingOptions): void {
  if (typeof readProperty(tracer, 'span') !== 'function') {
    throw mustBe('tracer', 'a Tracer', tracer);
  }
  checkOptionNames('Tracing', options, ['label', 'tape']);
  const { label, tape } = options;
  if (label !== undefined && typeof label !== 'string') throw mustBe('label', 'a string', label);
  if (tape !== undefined && typeof readProperty(tape, 'stream') !== 'function') {
    throw mustBe('tape', 'a Recorder or a Replayer', tape);
  }
}

/** The retry layer throws this error only after the attempt's span has ended. */
const TRUNCATED = {
  name: 'TruncatedStreamError',
  code: 'AGENTRIG_TRUNCATED_STREAM',
  message: 'The stream ended before its final chunk.',
};

function spanLayer(tracer: ModelTracer, { label }: ModelTracingOptions): ModelLayer {
  /** Through `emit`, because tracing never changes an outcome. */
  function describe(span: TraceSpan, request: ModelRequest, read: () => ModelOutcome): void {
    emit(() => {
      const outcome = read();
      const costUsd = request.costOf?.(outcome);
      // Each poll for a finished response repeats its usage. Only the one that is charged has a cost.
      const isRepeat = auxiliaryRequestOf(request) && costUsd === undefined;
      span.set(outcomeAttributes(outcome, request));
      if (!isRepeat) span.set({ ...usageAttributes(outcome), cost_usd: costUsd });
    }, undefined);
  }

  return {
    call: (call, send) =>
      tracer.span(spanNameOf(call), requestAttributes(call, label), async (span) => {
        // A callee that ignores its signal may never come back to end the span.
        const { signal } = call;
        const stopListening = signal && onAbort(signal, () => span.abort(signal.reason));
        try {
          const reply = await send(signal);
          describe(span, call, () => call.outcomeOf(reply));
          return reply;
        } finally {
          stopListening?.();
        }
      }),

    stream<Chunk>(call: ModelStream<Chunk>, open: ModelAttempt<ChunkSource<Chunk>>) {
      const { signal, isContent, isFinal } = call;
      const chunks: Chunk[] = [];
      let isWhole = !isFinal;
      return tracer.stream(spanNameOf(call), requestAttributes(call, label), () => open(signal), {
        signal,
        isContent,
        onChunk(chunk, span) {
          chunks.push(chunk);
          isWhole ||= isFinal?.(chunk) === true;
          const error = call.errorOf?.(chunk);
          if (!error) return;
          describe(span, call, () => call.outcomeOf(chunks));
          span.fail(error);
        },
        onEnd(span, isDone) {
          describe(span, call, () => call.outcomeOf(chunks));
          if (isDone && !isWhole) span.fail(TRUNCATED);
        },
      });
    },
  };
}

function spanNameOf(request: ModelRequest): string {
  return auxiliaryRequestOf(request) ? 'provider_request' : 'llm_call';
}

function requestAttributes(request: ModelRequest, label: string | undefined): TraceAttributes {
  return {
    model: request.model,
    request: auxiliaryRequestOf(request)?.name,
    provider: request.vendor,
    api: request.api,
    operation: request.operation,
    max_tokens: request.maxOutputTokens,
    label,
  };
}

function outcomeAttributes(outcome: ModelOutcome, request: ModelRequest): TraceAttributes {
  const { calledTools } = outcome;
  return {
    response_model: outcome.model === request.model ? undefined : outcome.model,
    response_id: outcome.replyId,
    finish_reason: outcome.finishReason,
    called_tools: calledTools.length > 0 ? calledTools : undefined,
  };
}

function usageAttributes({ usage }: ModelOutcome): TraceAttributes {
  return {
    input_tokens: usage?.inputTokens,
    output_tokens: usage?.outputTokens,
    cache_read_tokens: usage?.cacheReadTokens || undefined,
    cache_write_tokens: usage?.cacheWriteTokens || undefined,
    reasoning_tokens: usage?.reasoningTokens || undefined,
    searches: usage?.searches || undefined,
    images: usage?.images || undefined,
    characters: usage?.characters || undefined,
    seconds: usage?.seconds || undefined,
  };
}

/** Marks all that an older recording serves, so that the layers around it decide as they did then. */
function rulesLayer(version: number): ModelLayer {
  return {
    async call(call, send) {
      try {
        return markRulesVersion(await send(call.signal), version);
      } catch (error) {
        throw markRulesVersion(error, version);
      }
    },

    async *stream(call, open) {
      try {
        for await (const chunk of await open(call.signal)) yield markRulesVersion(chunk, version);
      } catch (error) {
        throw markRulesVersion(error, version);
      }
    },
  };
}

/** While recording, the caller gets the live values themselves and never a decoded copy. */
function tapeLayer(tape: CallTape, rulesVersion: number): ModelLayer {
  return {
    async call(call, send) {
      const { codec, signal } = call;
      if (!codec) return tape.call(tapeCall(call, rulesVersion), () => send(signal));
      const live: Awaited<ReturnType<typeof send>>[] = [];
      const recorded = await tape.call(tapeCall(call, rulesVersion), async () =>
        keep(await send(signal), live, codec),
      );
      return take(recorded, live, codec);
    },

    stream(call, open) {
      const { codec, signal } = call;
      if (!codec) return tape.stream(tapeCall(call, rulesVersion), () => open(signal));
      const live: Parameters<typeof codec.encode>[0][] = [];
      const recording = tape.stream(tapeCall(call, rulesVersion), async () =>
        mapChunks(await open(signal), (chunk) => keep(chunk, live, codec)),
      );
      return mapChunks(recording, (recorded) => take(recorded, live, codec));
    },
  };
}

function tapeCall<Value>(
  request: ModelCall<Value> | ModelStream<Value>,
  rulesVersion: number,
): TapeCall {
  return {
    kind: auxiliaryRequestOf(request) ? 'request' : 'model',
    name: auxiliaryRequestOf(request)?.name ?? request.model ?? '',
    input: request.identity(rulesVersion),
    signal: request.signal,
    ...ASKER.with(request as Asker),
  };
}

function keep<Value>(value: Value, live: Value[], codec: ModelCodec<Value>): unknown {
  live.push(value);
  return codec.encode(value);
}

/** One promise a chunk, where a generator would take several. */
function mapChunks<From, To>(
  chunks: AsyncIterable<From>,
  change: (chunk: From) => To,
): AsyncIterableIterator<To> {
  const source = chunks[Symbol.asyncIterator]();

  async function leave(value?: unknown): Promise<IteratorResult<To>> {
    await source.return?.();
    return { done: true, value };
  }

  function pass(step: IteratorResult<From>): IteratorResult<To> | Promise<never> {
    try {
      return step.done ? step : { done: false, value: change(step.value) };
    } catch (error) {
      return leave().then(() => Promise.reject(error));
    }
  }

  return {
    next: () => source.next().then(pass),
    return: leave,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

function take<Value>(recorded: unknown, live: Value[], codec: ModelCodec<Value>): Value {
  return live.shift() ?? codec.decode(recorded);
}
