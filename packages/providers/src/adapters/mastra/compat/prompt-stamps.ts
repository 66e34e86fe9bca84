// What Mastra writes into a prompt for its own use. It differs between two runs of the same
// conversation, so no recording or journal would match. Tested on @mastra/core 1.85.0.

import { isRecord } from '@agentrig/internal/unknown-values';
import type { Params } from '../../ai-sdk/types.js';

type Message = Params['prompt'][number];
export type PromptPart = Exclude<Message['content'], string>[number];

/** Without the `mastra` options, which hold the time of writing. No provider reads them. */
export function withoutStamps<Item extends Message | PromptPart>(item: Item): Item {
  if (!item.providerOptions?.mastra) return item;
  const { mastra: _mastra, ...others } = item.providerOptions;
  return { ...item, providerOptions: Object.keys(others).length > 0 ? others : undefined };
}

/**
 * With `includeSubAgentToolResultsInModelContext`, a sub-agent's result names its thread, at random.
 * The model has no use for that, since Mastra overwrites the ids in its calls.
 */
export function withoutThreadIds(part: PromptPart): PromptPart {
  if (part.type !== 'tool-result' || !part.toolName.startsWith('agent-')) return part;
  const { output } = part;
  if (output.type !== 'json' || !isRecord(output.value)) return part;
  const { subAgentThreadId: _thread, subAgentResourceId: _resource, ...value } = output.value;
  return { ...part, output: { ...output, value } };
}
