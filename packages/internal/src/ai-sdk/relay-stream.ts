import { anySignal } from '../any-signal.js';
import { readProperty } from '../read-property.js';
import { readAhead, toStream } from './eager-stream.js';
import { exemptFromStreamRetries } from './exempt-from-stream-retries.js';
import { readParts } from './read-parts.js';
import type { Model, Params, Part, StreamResult } from './types.js';

/** Starts one request. */
export type OpenStream = (model: Model, params: Params) => Promise<AsyncIterable<Part>>;

interface Relay {
  readonly signal: AbortSignal | undefined;
  /** The parts for the SDK, from as many requests as it takes. They must heed this signal. */
  parts(open: OpenStream, signal: AbortSignal | undefined): AsyncIterable<Part>;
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
  const { signal, isFatal = isOurs } = relay;
  const cancelling = new AbortController();
  const { signal: stopped, release } = anySignal(signal, cancelling.signal);
  let latest: StreamResult | undefined;
  let markOpened = (): void => {};
  const opened = new Promise<void>((resolve) => {
    markOpened = resolve;
  });
  const open: OpenStream = async (model, params) => {
    const result = await model.doStream(params);
    const parts = readParts(result.stream, params.abortSignal);
    // An attempt that was given up may still answer, after the one that replaced it.
    if (!params.abortSignal?.aborted) latest = result;
    markOpened();
    return parts;
  };

  const parts = reportingFailure(
    relay.parts(open, stopped),
    (error) => !stopped?.aborted && isFatal(error),
    release,
  );
  const first = readAhead(parts);
  // No later than the first response, since `timeout.firstChunkMs` only starts to count from here.
  await Promise.race([opened, first]);
  return {
    stream: toStream(first, (reason) => cancelling.abort(reason)),
    request: latest?.request,
    response: {
      // The SDK reads these when the step ends, by which time they are the answering attempt's.
      get headers() {
        return latest?.response?.headers;
      },
    },
  };
}

/**
 * Sends a fatal failure both ways. An error part reaches `onError` and a UI, but leaves `textStream`
 * and `.text` looking like a success, as does a rejection of `doStream` after the first step. An
 * errored stream fails those two, but bypasses `onError`.
 */
async function* reportingFailure(
  parts: AsyncIterable<Part>,
  isFatal: (error: unknown) => boolean,
  onEnd: () => void,
): AsyncGenerator<Part> {
  let last: Part | undefined;
  try {
    for await (last of parts) yield last;
  } catch (error) {
    const isReported = last?.type === 'error' && last.error === error;
    if (!isReported && isFatal(error)) {
      exemptFromStreamRetries(error);
      yield { type: 'error', error };
    }
    throw error;
  } finally {
    onEnd();
  }
}

function isOurs(error: unknown): boolean {
  return String(readProperty(error, 'code')).startsWith('AGENTRIG_');
}
