import { collectStream, handleResponse, type Rig, structuredCall } from '@agentrig/all';
import OpenAI from 'openai';
import { zodResponseFormat } from 'openai/helpers/zod';
import { z } from 'zod';
import {
  type AgentSetup,
  MAX_OUTPUT_TOKENS,
  MODEL,
  PROMPT,
  REFUND_DESCRIPTION,
  receiptSchema,
  refundSchema,
  type Stack,
} from '../stack.js';

type Message = OpenAI.ChatCompletionMessageParam;

export const stack: Stack = (setup) => (setup.rig ? rigged(setup, setup.rig) : plain(setup));

function rigged({ baseURL, mode, refund }: AgentSetup, rig: Rig): () => Promise<unknown> {
  const { chat } = new OpenAI({ baseURL, apiKey: 'test', fetch: rig.fetch, maxRetries: 0 });
  rig.gate.registerTool({
    name: 'refund',
    description: REFUND_DESCRIPTION,
    schema: refundSchema,
    execute: refund,
  });
  const tools = rig.gate.specs('openai');

  async function ask(messages: Message[]): Promise<OpenAI.ChatCompletion> {
    const request = { ...settings(mode), messages, tools };
    if (mode !== 'stream') return chat.completions.create(request);
    return collectStream('openai', await chat.completions.create({ ...request, stream: true }));
  }

  async function loop(messages: Message[]): Promise<{ text: string; finishReason: string }> {
    for (;;) {
      const turn = await handleResponse(rig.gate, await ask(messages));
      if (turn.done) return turn;
      messages.push(...turn.messages);
    }
  }

  return async () => {
    const history: Message[] = [{ role: 'user', content: PROMPT }];
    const first = await loop(history);
    if (mode !== 'structured') return first.text;
    // A correction follows the tools' turns, so the model has no need to call them again.
    const answer = (messages: Message[]) =>
      messages.length > history.length ? loop(messages) : first;
    return (await structuredCall(answer, history, receiptSchema)).value;
  };
}

function plain({ baseURL, mode, refund }: AgentSetup): () => Promise<unknown> {
  const { chat } = new OpenAI({ baseURL, apiKey: 'test' });
  const tool = {
    name: 'refund',
    description: REFUND_DESCRIPTION,
    parameters: z.toJSONSchema(refundSchema),
  };
  const implementations = new Map([[tool.name, refund]]);

  async function ask(messages: Message[]): Promise<OpenAI.ChatCompletion> {
    const request = {
      ...settings(mode),
      messages,
      tools: [{ type: 'function' as const, function: tool }],
    };
    return mode === 'stream'
      ? chat.completions.stream(request).finalChatCompletion()
      : chat.completions.create(request);
  }

  return async () => {
    const messages: Message[] = [{ role: 'user', content: PROMPT }];
    for (;;) {
      const message = (await ask(messages)).choices[0]?.message;
      if (!message?.tool_calls?.length) {
        return mode === 'structured' ? JSON.parse(message?.content ?? '') : message?.content;
      }
      messages.push(message);
      for (const call of message.tool_calls) {
        const run = call.type === 'function' && implementations.get(call.function.name);
        if (!run) throw new Error('The model called an unknown tool.');
        const result = await run(JSON.parse(call.function.arguments));
        messages.push({ role: 'tool', tool_call_id: call.id, content: JSON.stringify(result) });
      }
    }
  };
}

function settings(
  mode: AgentSetup['mode'],
): Omit<OpenAI.ChatCompletionCreateParamsNonStreaming, 'messages' | 'stream'> {
  return {
    model: MODEL,
    max_completion_tokens: MAX_OUTPUT_TOKENS,
    ...(mode === 'structured' && { response_format: zodResponseFormat(receiptSchema, 'receipt') }),
  };
}
