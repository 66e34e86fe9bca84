import type { Finish } from '@agentrig/internal/ai-sdk/types';

type Usage = Finish['usage'];

/** So that `result.usage` counts the requests that the SDK did not see. */
export function addUsage(first: Usage, second: Usage): Usage {
  return {
    inputTokens: {
      total: add(first.inputTokens.total, second.inputTokens.total),
      noCache: add(first.inputTokens.noCache, second.inputTokens.noCache),
      cacheRead: add(first.inputTokens.cacheRead, second.inputTokens.cacheRead),
      cacheWrite: add(first.inputTokens.cacheWrite, second.inputTokens.cacheWrite),
    },
    outputTokens: {
      total: add(first.outputTokens.total, second.outputTokens.total),
      text: add(first.outputTokens.text, second.outputTokens.text),
      reasoning: add(first.outputTokens.reasoning, second.outputTokens.reasoning),
    },
  };
}

function add(first: number | undefined, second: number | undefined): number | undefined {
  return first === undefined ? second : first + (second ?? 0);
}
