// Two things retry around an attempt, and would each multiply ours: the `openai` client, and the
// runner under `modelSettings.retry`. Tested on @openai/agents 0.20.0.

import type { Model, ModelRetryAdvice } from '@openai/agents';
import type { Request } from '../types.js';
import { requireAgentsSdk } from './installed-sdk.js';

interface InternalRequest extends Request {
  readonly _internal?: object;
}

/** The flag is the one by which the runner turns the client's retries off for its own. */
export function withoutClientRetries(request: InternalRequest): InternalRequest {
  return { ...request, _internal: { ...request._internal, runnerManagedRetry: true } };
}

/** Only the SDK's own models are known to honor that flag. A name stands for one of them. */
export function mayRetryItself(model: Model | string): boolean {
  const { OpenAIChatCompletionsModel, OpenAIResponsesModel } = requireAgentsSdk();
  const isOwn =
    model instanceof OpenAIChatCompletionsModel || model instanceof OpenAIResponsesModel;
  return typeof model !== 'string' && !isOwn;
}

/**
 * A policy may override any advice except that the call was aborted. The runner does not take that
 * advice for its own `timeoutMs`, so a policy still decides about a call that the runner has ended.
 */
export function asFinal(advice: ModelRetryAdvice | undefined): ModelRetryAdvice {
  return { ...advice, suggested: false, normalized: { ...advice?.normalized, isAbort: true } };
}
