import type { RunnableConfig } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton as context } from '@langchain/core/singletons';
import { canonicalJson } from '../../json-text.js';
import { isControlFlow } from '../../unknown-values.js';
import { type ReceivedCall, replyThatMade } from '../tools/read-tool-call.js';
import { graphTaskIn, SCRATCHPAD, type Scratchpad } from './graph-task.js';
import { TaskAnswers, UNANSWERED } from './task-answers.js';

/** Names the call whose view a scratchpad is, for the guarded calls inside that one. */
const OWNER = /* @__PURE__ */ Symbol.for('agentrig.langchain.scratchpad-owner');

interface NamedCall extends Pick<ReceivedCall, 'id' | 'arguments'> {
  readonly name: string;
}

/**
 * Runs a tool call so that its `interrupt()` returns only answers to its own questions. LangGraph
 * gives a node's answers out in order. But on a resume the gate answers a finished call from its
 * store, and may refuse or delay another, so the yes for one refund would go to the next.
 */
export async function withOwnAnswers<Result>(
  toolCall: NamedCall,
  config: RunnableConfig,
  work: (config: RunnableConfig) => Promise<Result>,
): Promise<Result> {
  const task = graphTaskIn(config.configurable);
  if (!task) return work(config);
  const answers = TaskAnswers.of(task);
  const call = await answers.enter(describe(toolCall, task.scratchpad));

  let position = -1;
  const scratchpad = new Proxy(answers.scratchpad, {
    get(shared, key) {
      if (key === OWNER) return call;
      if (key === 'interruptCounter') return position;
      if (key === 'nullResume' && position === UNANSWERED) return undefined;
      return Reflect.get(shared, key);
    },
    set(shared, key, value) {
      if (key !== 'interruptCounter') return Reflect.set(shared, key, value);
      position = answers.nextFor(call);
      return true;
    },
  });
  const withOwn = (given: RunnableConfig): RunnableConfig => ({
    ...given,
    configurable: { ...given.configurable, [SCRATCHPAD]: scratchpad },
  });

  try {
    const current = context.getRunnableConfig() ?? config;
    return await context.runWithConfig(withOwn(current), () => work(withOwn(config)));
  } catch (error) {
    // An interrupt from a graph inside the tool has its answers there.
    if (isControlFlow(error) && position === UNANSWERED) return answers.pause(call, error);
    throw error;
  }
}

/** The same on each run of the node. An id is only if the node was given it, and did not make it. */
function describe({ name, id, arguments: args }: NamedCall, scratchpad: Scratchpad): string {
  const identity = replyThatMade(id, scratchpad.currentTaskInput) ? id : canonicalJson(args);
  return `${Reflect.get(scratchpad, OWNER) ?? ''}/${name}:${identity}`;
}
