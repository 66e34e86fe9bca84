import { MemorySaver } from '@langchain/langgraph';
import { THREAD } from '../faults/stacks/langchain.js';
import type { Thread } from './agent.js';
import type { Lifeline } from './lifeline.js';

/** A LangGraph checkpointer that outlives each attempt. It gives an attempt's connection to it. */
export function lastingCheckpointer(): (lifeline: Lifeline) => Thread {
  const saved = new MemorySaver();
  return (lifeline) => ({
    checkpointer: Object.assign(new MemorySaver(), {
      getTuple: (...args) => lifeline.cross([], () => saved.getTuple(...args)),
      put: (...args) => lifeline.cross(['checkpoint put'], () => saved.put(...args)),
      putWrites: (...args) => lifeline.cross(['checkpoint writes'], () => saved.putWrites(...args)),
    } satisfies Partial<MemorySaver>),
    exists: async () => (await lifeline.cross([], () => saved.get(THREAD))) !== undefined,
  });
}
