// A tool node turns a tool's error into a message, which a checkpointer keeps as the call's result,
// and any ordinary error that leaves a node aborts the tasks beside it. Only LangGraph's own control
// flow does neither, and it is known by its name. So an error that must stop a run borrows one.
// Tested on @langchain/langgraph 1.0.0 and 1.7.5.

import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRunStop } from '@agentrig/internal/run-stop';
import { isControlFlow, readProperty } from '@agentrig/internal/unknown-values';

/**
 * Every tool node lets an interrupt through, and one without questions leaves nothing in a
 * checkpoint. But a graph returns after an interrupt, as if it had an answer, and rejects after a
 * drain. So where LangGraph knows drains, this becomes one as soon as it has left its node.
 */
class GraphStop extends Error {
  override name = 'GraphInterrupt';
  readonly is_bubble_up = true;
  readonly interrupts = [];
  readonly #knowsDrains: boolean;

  constructor(cause: unknown, knowsDrains: boolean) {
    super(describeThrown(cause), { cause });
    this.#knowsDrains = knowsDrains;
  }

  /** LangGraph sets this on whatever a node throws. */
  set pregelTaskId(_id: string) {
    if (this.#knowsDrains) this.name = 'GraphDrained';
  }
}

/** What a tool throws so that its graph stops with no result for the call. `error` is its `cause`. */
export function graphStop(error: unknown, config: unknown): Error {
  const cause = isControlFlow(error) ? readProperty(error, 'cause') : error;
  return new GraphStop(cause, readProperty(config, 'control') !== undefined);
}

/** Settles as the model's call of a tool does, except that what stops a durable run stops the graph. */
export function stoppingGraph<Result>(call: Promise<Result>, config: unknown): Promise<Result> {
  return call.catch((error: unknown) => {
    throw isRunStop(error) ? graphStop(error, config) : error;
  });
}
