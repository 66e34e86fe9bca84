import { ChunkQueue } from '../chunk-queue.js';
import type { ChunkSource } from '../observe-stream.js';
import { anySignal } from '../signals.js';
import { readProperty } from '../unknown-values.js';
import { streamOf } from './part-stream.js';
import { readParts } from './read-parts.js';
import { passReportingFailure } from './report-failure.js';
import type { Model, Params, Part, StreamResult } from './types.js';

/** Starts one request. */
export type OpenStream = (
  model: Model,
  params: Params,
  isWanted?: (part: Part) => boolean,
) => Promise<AsyncIterable<Part>>;

interface Relay {
  readonly params: Params;
  /** The parts for the SDK, from as many requests as it takes. They must heed this signal. */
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
    isFatal = isOurs,
  } = relay;
  const cancelling = new AbortController();
  const { signal: stopped, release } = anySignal(abortSignal, cancelling.signal);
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
    markBegun();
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

export function isOurs(error: unknown): boolean {
  return String(readProperty(error, 'code')).startsWith('AGENTRIG_');
}
