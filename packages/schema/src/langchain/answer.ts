import { finishReasonOf } from '@agentrig/internal/langchain/calls/broken-calls';
import { rawArguments } from '@agentrig/internal/langchain/calls/raw-arguments';
import { rewriteReply } from '@agentrig/internal/langchain/calls/rewrite-reply';
import type { ExpectedOutput, OutputForm } from '@agentrig/internal/langchain/chat-plan';
import type { AIMessage, MessageContent } from '@langchain/core/messages';

/** A model's attempt at a structured answer, as it wrote it. */
export interface Answer {
  readonly text: string;
  readonly finishReason: string | undefined;
  /** The tool whose arguments held it, if it was not in the reply's text. */
  readonly toolName?: string | undefined;
}

/** `undefined` for a turn that calls the application's tools, and so need not be an answer. */
export function answerIn(reply: AIMessage, expected: ExpectedOutput): Answer | undefined {
  const calls = reply.tool_calls ?? [];
  if (calls.some(({ name }) => expected.isOwnTool(name))) return undefined;
  const finishReason = reply.additional_kwargs.refusal ? 'refusal' : finishReasonOf(reply);
  const sent = [
    ...calls.map(({ id, name, args }) => ({
      name,
      args: rawArguments(reply, id) || JSON.stringify(args),
    })),
    ...(reply.invalid_tool_calls ?? []),
  ];
  // Two calls are two values, which are refused unless they agree.
  const text = sent.length > 0 ? sent.map(({ args }) => args).join('\n') : reply.text;
  return { text, finishReason, toolName: sent[0]?.name };
}

/** The reply with the repaired JSON where LangChain will look for it. */
export function withAnswer(
  reply: AIMessage,
  { toolName }: OutputForm,
  answer: unknown,
  turn: number,
): AIMessage {
  const json = JSON.stringify(answer);
  if (toolName === undefined) {
    if (reply.text === json) return reply;
    return rewriteReply(reply, { content: withText(reply.content, json), calls: [] });
  }
  const [call, ...others] = reply.tool_calls ?? [];
  const isExact = call?.name === toolName && JSON.stringify(call.args) === json;
  if (isExact && others.length === 0) return reply;
  const id = call?.id ?? `answer_${turn}`;
  return rewriteReply(reply, {
    calls: [{ type: 'tool_call', id, name: toolName, args: Object(answer) }],
  });
}

function withText(content: MessageContent, text: string): MessageContent {
  if (typeof content === 'string') return text;
  return [...content.filter(({ type }) => type !== 'text'), { type: 'text', text }];
}
