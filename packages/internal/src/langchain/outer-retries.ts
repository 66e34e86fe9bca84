// Three things retry around a model, and would each multiply our attempts: `modelRetryMiddleware`,
// `withRetry` and a node's `retryPolicy`. The first heeds LangChain's stamp on an error.

import { getRetryable, stampRetryable } from '@langchain/core/errors';
import { readProperty } from '../unknown-values.js';
import type { ChatPlan } from './chat-plan.js';
import { hasRetries } from './send/arrange-layers.js';

/** The error, marked so that nothing retries it if we have given up on it. */
export function withVerdict(error: unknown, plan: ChatPlan): unknown {
  if (isFinal(error, plan)) {
    stampRetryable(error, false);
    exemptFromNodeRetries(Object(error));
  }
  return error;
}

/** Without our retries the stamp is LangChain's own, which takes some rate limits for spent quotas. */
export function isFinal(error: unknown, { routes, sharedLayers }: ChatPlan): boolean {
  if (readProperty(error, 'retryable') === false) return true;
  const layers = [...routes.flatMap((route) => route.layers), ...sharedLayers];
  return hasRetries(layers) && getRetryable(error) === false;
}

/**
 * A node's default `retryOn` spares only aborts and a few statuses. LangGraph writes the task's id
 * on an error just before it asks, so that is when this lends it such a status. The status is gone
 * before the graph's caller could take the error for what it is not.
 */
function exemptFromNodeRetries(error: object): void {
  let taskId: unknown;
  Reflect.defineProperty(error, 'pregelTaskId', {
    configurable: true,
    get: () => taskId,
    set(id) {
      taskId = id;
      if ('response' in error) return;
      Reflect.defineProperty(error, 'response', { configurable: true, value: { status: 409 } });
      queueMicrotask(() => Reflect.deleteProperty(error, 'response'));
    },
  });
}
