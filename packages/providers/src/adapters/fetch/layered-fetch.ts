import { checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import type { LayeredFetch } from '@agentrig/internal/layered-fetch';
import type { CallHandling, ModelLayer } from '@agentrig/internal/model-layer';
import { readProperty } from '@agentrig/internal/unknown-values';
import { answerFailure } from './compat/client-errors.js';
import { describeCall } from './describe-call.js';
import { readRequest, urlOf } from './request.js';
import { fetchStream } from './stream-call.js';
import { fetchWhole } from './whole-call.js';

/** Options of every `fetch` that agentrig makes. */
export interface LayeredFetchOptions {
  /** Sends the requests. Default: the global `fetch`, as it is at the time of each request. */
  readonly fetch?: LayeredFetch | undefined;
}

/** A layer of 0.1.0 is given each request as that release described it. */
const FIRST_RELEASE: CallHandling = { rulesVersion: 1, hasTape: false };

/** The version of the rules that each of our `fetch` functions goes by, for one that is put around it. */
const rulesOfFetch = /* @__PURE__ */ new WeakMap<LayeredFetch, () => number>();

/**
 * A `fetch` that puts `layer` around each request of a provider's client. It is what `retryFetch`,
 * `costFetch`, `traceFetch` and `rig.fetch` are made of.
 *
 * The client gets the status, headers and bytes of the attempt that succeeded, or else of the last
 * failure. An error under status 200 becomes the status in its `code`, or a 502. A refusal becomes
 * a 402 for a budget, or a 400, on the clients that would resend after a thrown error.
 *
 * A request body that is a stream is held in memory so that it can be sent again, and so is the
 * unread part of a model's stream.
 *
 * @example
 * const client = new OpenAI({ fetch: layeredFetch(retryLayer({ maxAttempts: 5 })), maxRetries: 0 });
 */
export function layeredFetch(layer: ModelLayer, options: LayeredFetchOptions = {}): LayeredFetch {
  if (typeof readProperty(layer, 'stream') !== 'function') throw mustBe('layer', 'a layer', layer);
  checkOptionNames('layeredFetch', options, ['fetch']);
  checkFunction('fetch', options.fetch);

  /** If the `fetch` inside replays an older recording, this one must decide as it did then. */
  function handling(): CallHandling {
    const own = layer.handling?.() ?? FIRST_RELEASE;
    const inner = (options.fetch && rulesOfFetch.get(options.fetch)?.()) ?? own.rulesVersion;
    return { ...own, rulesVersion: Math.min(own.rulesVersion, inner) };
  }

  const layered: LayeredFetch = async (input, init) => {
    const { fetch = globalThis.fetch } = options;
    // Clients fetch `data:,` to learn what their `fetch` supports.
    if (/^(data|blob):$/.test(urlOf(input).protocol)) return fetch(input, init);

    const request = await readRequest(fetch, input, init);
    const call = await describeCall(request, handling());
    try {
      return await (call.stream
        ? fetchStream(layer, request, call.request, call.stream)
        : fetchWhole(layer, request, call));
    } catch (error) {
      return answerFailure(error, request);
    }
  };
  // A layer of 0.1.0 must not keep the newer ones around it from metering.
  if (layer.handling) rulesOfFetch.set(layered, () => handling().rulesVersion);
  return layered;
}
