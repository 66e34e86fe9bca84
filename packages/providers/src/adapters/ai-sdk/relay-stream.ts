// Carries a model's stream through a middleware, and reports its failure as the SDK expects.

import { offerClock, pauseClock } from '@agentrig/internal/attempt-clock';
import type { ChunkSource } from '@agentrig/internal/observe-stream';
import { anySignal, onAbort } from '@agentrig/internal/signals';
import { readProperty } from '@agentrig/internal/unknown-values';
import { ChunkQueue } from '../chunk-queue.js';
import {
  exemptFromStreamRetries,
  markAsNoOutput,
  rejectsAfterFailure,
  warnIfUnsettled,
} from './compat/error-marks.js';
import { isClientCall } from './read-reply.js';
import type { Model, Params, Part, StreamResult } from './types.js';

/** Starts one request. */
export type OpenStream = (
  model: Model,
  params: Params,
  isWanted?: (part: Part) => boolean,
) => Promise<AsyncIterable<Part>>;

interface Relay {
  readonly params: Params;
  /** The parts for the SDK, from as many requests as it takes. They must honor this signal. */
  parts(open: OpenStream, signal: AbortSignal | undefined): ChunkSource<Part>;
  /**
   * Whether a failure ends the run, as ours do. Any other reaches the SDK in the way it came, which
   * leaves the SDK's own retries as they were.
   */
  readonly isFatal?: ((error: unknown) => boolean) | undefined;
}

/**
 * A middleware's result for a stream. It is read ahead of the SDK, so that holds settle, spans end
 * and stalls are noticed whatever the reader does.
 */
export async function relayStream(relay: Relay): Promise<StreamResult> {
  const {
    params: { abortSignal, prompt },
    isFatal = isAgentrigError,
  } = relay;
  const cancelling = new AbortController();
  const { signal: stopped, release } = anySignal(abortSignal, cancelling.signal);
  if (stopped && stopped !== abortSignal) offerClock(stopped, () => pauseClock(abortSignal));
  let latest: StreamResult | undefined;
  let hasOpened = false;
  let markBegun = (): void => {};
  const begun = new Promise<void>((resolve) => {
    markBegun = resolve;
  });
  const open: OpenStream = async (model, params, isWanted) => {
    const result = await model.doStream(params);
    const parts = readParts(result.stream, params.abortSignal, isWanted);
    // An attempt that was given up may still answer, after the one that replaced it.
    if (!params.abortSignal?.aborted) latest = result;
    hasOpened = true;
    // Otherwise the stream begins with its first part, so that a failure until then can reject.
    if (rejectsAfterFailure()) markBegun();
    return parts;
  };

  const queue = new ChunkQueue<Part>();
  const passing = passReportingFailure(relay.parts(open, stopped), {
    prompt,
    isFatal: (error) => !stopped?.aborted && isFatal(error),
    hasOpened: () => hasOpened,
    send(part) {
      queue.write(part);
      markBegun();
    },
  }).finally(release);
  queue.endWith(passing);
  // No later than the first response, since `timeout.firstChunkMs` only starts to count from here.
  await Promise.race([begun, passing]);
  return {
    stream: streamOf({
      read: () => queue.read(),
      cancel: async (reason) => cancelling.abort(reason),
    }),
    request: latest?.request,
    response: {
      // The SDK reads these when the step ends, by which time they are the answering attempt's.
      get headers() {
        return latest?.response?.headers;
      },
    },
  };
}

export function isAgentrigError(error: unknown): boolean {
  return String(readProperty(error, 'code')).startsWith('AGENTRIG_');
}

interface Reporting {
  readonly prompt: Params['prompt'];
  isFatal(error: unknown): boolean;
  /** Until then, a throw rejects `doStream`, of which the SDK makes an error part itself. */
  hasOpened(): boolean;
  send(part: Part): void;
}

/**
 * A fatal failure is an error part, which reaches `onError` and a UI and rejects `.text`. That ends
 * `textStream` quietly, so after a part of an answer the stream also throws. It throws no sooner,
 * since that rejects a pipe to a response, which few servers await.
 */
async function passReportingFailure(
  parts: ChunkSource<Part>,
  { prompt, isFatal, hasOpened, send }: Reporting,
): Promise<void> {
  let last: Part | undefined;
  let hasAnswered = false;
  try {
    for await (last of await parts) {
      hasAnswered ||= isPartOfAnswer(last);
      send(last);
    }
  } catch (error) {
    if (!rejectsAfterFailure() && !last && prompt.at(-1)?.role === 'user') throw error;
    warnIfUnsettled();
    const isReported = last?.type === 'error' && last.error === error;
    if (!isReported && !isFatal(error)) throw error;
    const mustThrow = hasAnswered || followsText(prompt) || !markAsNoOutput(error);
    if (!mustThrow && !hasOpened()) throw error;
    if (!isReported) {
      if (!exemptFromStreamRetries(error)) throw error;
      send({ type: 'error', error });
    }
    if (mustThrow) throw error;
  }
}

function isPartOfAnswer(part: Part): boolean {
  return part.type === 'text-delta' ? part.delta !== '' : isClientCall(part);
}

/** Whether an earlier step has written to `textStream`. */
function followsText(prompt: Params['prompt']): boolean {
  return prompt
    .slice(prompt.findLastIndex(({ role }) => role === 'user') + 1)
    .some(
      ({ role, content }) => role === 'assistant' && content.some(({ type }) => type === 'text'),
    );
}

/** Iterates a model's stream. An abort cancels it, since a model may ignore its signal. */
function readParts(
  stream: ReadableStream<Part>,
  signal: AbortSignal | undefined,
  isWanted: (part: Part) => boolean = () => true,
): AsyncIterableIterator<Part> {
  const reader = ownReaders.get(stream) ?? stream.getReader();
  const cancel = (): void => void reader.cancel(signal?.reason).catch(() => {});
  const forget = signal && onAbort(signal, cancel);
  return {
    async next() {
      try {
        for (;;) {
          const step = await reader.read();
          signal?.throwIfAborted();
          if (step.done) break;
          if (isWanted(step.value)) return step;
        }
      } catch (error) {
        forget?.();
        throw error;
      }
      forget?.();
      return { done: true, value: undefined };
    },
    async return() {
      forget?.();
      cancel();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

type Step = { readonly done?: false; readonly value: Part } | { readonly done: true };

/** What is needed of a stream's reader. Each read must wait for the one before. */
interface PartReader {
  read(): Step | Promise<Step>;
  cancel(reason: unknown): Promise<void>;
}

/** A part costs far more through a web stream, so one middleware of ours reads the next directly. */
const ownReaders = /* @__PURE__ */ new WeakMap<ReadableStream<Part>, PartReader>();

/** The stream has no queue of its own, because a stream that errors drops what it has queued. */
function streamOf(reader: PartReader): ReadableStream<Part> {
  const stream = new ReadableStream<Part>(
    {
      pull(controller) {
        const pass = (step: Step): void =>
          step.done ? controller.close() : controller.enqueue(step.value);
        const step = reader.read();
        return step instanceof Promise ? step.then(pass) : pass(step);
      },
      cancel: (reason) => reader.cancel(reason),
    },
    { highWaterMark: 0 },
  );
  ownReaders.set(stream, reader);
  return stream;
}
