import type { Middleware, Params } from '@agentrig/providers/internal/language-model';
import { ToolLoopError } from '../rig/errors.js';

type Message = Params['prompt'][number];
type ToolPart = Extract<Message, { role: 'tool' }>['content'][number];

/** The text of a result, if it is the framework's own rejection of the call. */
type RejectionReader = (result: Extract<ToolPart, { type: 'tool-result' }>) => string | undefined;

/** As with the gate's loop guard: three turns pass, then the model is told, and may ignore that twice. */
const TOLD_FROM = 4;
const ENDED_AT = 6;
const NOTICE =
  '[Loop Detected]: This call was rejected in the same way several times. Do not repeat it: correct it, try something else, or answer.';

/** The loop guard for calls that a framework rejects itself. No gate sees them, but the next prompt does. */
export function rejectionLoopMiddleware(rejectionIn: RejectionReader): Middleware {
  return {
    async transformParams({ params }) {
      const start = params.prompt.findLastIndex((one) => showsProgress(one, rejectionIn)) + 1;
      const turns = new Map<string, number>();
      const stuck = params.prompt.slice(start).map((one) => warned(one, turns, rejectionIn));
      return turns.size === 0
        ? params
        : { ...params, prompt: [...params.prompt.slice(0, start), ...stuck] };
    },
  };
}

function showsProgress(message: Message, rejectionIn: RejectionReader): boolean {
  if (message.role !== 'tool') return message.role !== 'assistant';
  return message.content.some(
    (part) => part.type !== 'tool-result' || rejectionIn(part) === undefined,
  );
}

/** Counts one turn's rejections. Their text names the tool, and says what was wrong with the input. */
function warned(
  message: Message,
  turns: Map<string, number>,
  rejectionIn: RejectionReader,
): Message {
  if (message.role !== 'tool') return message;
  const before = new Map(turns);
  const content = message.content.map((part) => {
    if (part.type !== 'tool-result') return part;
    const rejection = rejectionIn(part);
    if (rejection === undefined) return part;
    const count = (before.get(rejection) ?? 0) + 1;
    turns.set(rejection, count);
    if (count >= ENDED_AT) throw new ToolLoopError(part.toolName);
    if (count < TOLD_FROM) return part;
    return { ...part, output: { type: 'error-text', value: `${NOTICE} ${rejection}` } as const };
  });
  return { ...message, content };
}
