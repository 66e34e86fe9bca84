import { isRejectedCall, type Params } from '@agentrig/providers/internal/ai-sdk';
import type { LanguageModelMiddleware } from 'ai';
import { ToolLoopError } from '../rig/errors.js';

type Message = Params['prompt'][number];

/** As with the gate's loop guard: three turns pass, then the model is told, and may ignore that twice. */
const TOLD_FROM = 4;
const ENDED_AT = 6;
const NOTICE =
  '[Loop Detected]: This call was rejected in the same way several times. Do not repeat it: correct it, try something else, or answer.';

/** The loop guard for calls that the SDK rejects itself. No gate sees them, but the next prompt does. */
export const rejectionLoopMiddleware: LanguageModelMiddleware = {
  specificationVersion: 'v4',
  async transformParams({ params }) {
    const start = params.prompt.findLastIndex(showsProgress) + 1;
    const turns = new Map<string, number>();
    const stuck = params.prompt.slice(start).map((message) => warned(message, turns));
    return turns.size === 0
      ? params
      : { ...params, prompt: [...params.prompt.slice(0, start), ...stuck] };
  },
};

function showsProgress(message: Message): boolean {
  if (message.role !== 'tool') return message.role !== 'assistant';
  return message.content.some((part) => rejectionIn(part) === undefined);
}

function rejectionIn(
  part: Extract<Message, { role: 'tool' }>['content'][number],
): string | undefined {
  if (part.type !== 'tool-result' || part.output.type !== 'error-text') return undefined;
  return isRejectedCall(part.output.value) ? part.output.value : undefined;
}

/** Counts one turn's rejections. Their text names the tool, and quotes the input that was refused. */
function warned(message: Message, turns: Map<string, number>): Message {
  if (message.role !== 'tool') return message;
  const before = new Map(turns);
  const content = message.content.map((part) => {
    const rejection = rejectionIn(part);
    if (rejection === undefined || part.type !== 'tool-result') return part;
    const count = (before.get(rejection) ?? 0) + 1;
    turns.set(rejection, count);
    if (count >= ENDED_AT) throw new ToolLoopError(part.toolName);
    if (count < TOLD_FROM) return part;
    return { ...part, output: { type: 'error-text', value: `${NOTICE} ${rejection}` } as const };
  });
  return { ...message, content };
}
