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

/**
 * Without what was written in `period`, from the message that has been asked again since. A turn
 * that is not taken again, such as one inside `run.step`, is still part of the conversation.
 */
export function withoutEarlierAttempts(
  prompt: Params['prompt'],
  period: { readonly from: number; readonly to: number },
): Params['prompt'] {
  const end = prompt.findIndex((message) => askedAt(message) >= period.to);
  const again = prompt[end];
  if (!again) return prompt;
  const start = prompt.findIndex(
    (message) => askedAt(message) >= period.from && contentOf(message) === contentOf(again),
  );
  return start < 0 ? prompt : [...prompt.slice(0, start), ...prompt.slice(end)];
}

/** When a user's message was written. Any other has no such time. */
function askedAt(message: Message): number {
  if (message.role !== 'user') return Number.NaN;
  const stamps = [...message.content, message].map((one) => one.providerOptions?.mastra?.createdAt);
  return Number(stamps.find((stamp) => stamp !== undefined));
}

function contentOf({ content }: Message): string {
  return typeof content === 'string' ? content : JSON.stringify(content.map(withoutStamps));
}
