// Three things retry around a model, and would each multiply our attempts: `modelRetryMiddleware`,
// `withRetry` and a node's `retryPolicy`. The first honors LangChain's public stamp on an error, and
// the wrapped model overrides the second. LangGraph has no public way to mark an error as final.
// Tested on @langchain/langgraph 1.7.5.
// If a node repeats a final call all the same, there is a warning.

import { isObject, readProperty } from '@agentrig/internal/unknown-values';
import { isMarkedFinal, markFinal } from '../../fetch/compat/final-mark.js';
import { warnOnce } from '../../warn-once.js';
import { type ChatPlan, hasRetries } from '../chat-plan.js';
import { ambientConfig } from './graph-task.js';

/** The last call that was given up on inside a node. One is enough to notice a retry of it. */
let givenUp: { taskId: string; nodeAttempt: number; isUsersChoice: boolean } | undefined;

/** The error, marked so that nothing retries it if we have given up on it. */
export function markIfFinal(error: unknown, plan: ChatPlan): unknown {
  if (isObject(error) && isFinal(error, plan)) {
    markFinal(error);
    exemptFromNodeRetries(error);
  }
  return error;
}

/** Without our retries the stamp is LangChain's own, which takes some rate limits for spent quotas. */
export function isFinal(error: unknown, { routes, sharedLayers }: ChatPlan): boolean {
  if (readProperty(error, 'retryable') === false) return true;
  const layers = [...routes.flatMap((route) => route.layers), ...sharedLayers];
  return hasRetries(layers) && isMarkedFinal(error);
}

/** Warns if the node is being retried after a final error, unless its own `retryOn` chose that. */
export function warnOfNodeRetry(): void {
  if (!givenUp || givenUp.isUsersChoice) return;
  const node = ambientConfig()?.executionInfo;
  if (node?.taskId !== givenUp.taskId || node.nodeAttempt !== givenUp.nodeAttempt + 1) return;
  warnOnce(
    "A node's retryPolicy repeated a model call that agentrig had given up on, which multiplies its attempts. Give the policy `retryOn: (error) => classifyError(error).retryable`.",
  );
}

/**
 * A node's default `retryOn` spares only aborts and a few HTTP statuses. LangGraph writes the task's
 * id on an error just before it asks, so that is when this lends the error such a status. The status
 * is gone before the graph's caller could mistake the error for an HTTP conflict.
 */
function exemptFromNodeRetries(error: object): void {
  const node = ambientConfig()?.executionInfo;
  const call = node && { ...node, isUsersChoice: false };
  givenUp = call ?? givenUp;
  let taskId: unknown;
  Reflect.defineProperty(error, 'pregelTaskId', {
    configurable: true,
    get: () => taskId,
    set(id) {
      taskId = id;
      if ('response' in error) return;
      // The default reads the status, so a `retryOn` that does not is the user's own.
      if (call) call.isUsersChoice = true;
      Reflect.defineProperty(error, 'response', {
        configurable: true,
        get() {
          if (call) call.isUsersChoice = false;
          return { status: 409 };
        },
      });
      queueMicrotask(() => Reflect.deleteProperty(error, 'response'));
    },
  });
}
