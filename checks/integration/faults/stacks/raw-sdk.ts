import { handleResponse, type Rig, structuredCall, withFallback } from '@agentrig/all';
import OpenAI from 'openai';
import { z } from 'zod';
import {
  type AgentSetup,
  PROMPT,
  REFUND_DESCRIPTION,
  receiptSchema,
  refundSchema,
  type Stack,
  toolsOf,
} from '../stack.js';
import { chatSettings, connect } from './raw-clients.js';

type Message = OpenAI.ChatCompletionMessageParam;

export const stack: Stack = (setup) => (setup.rig ? rigged(setup, setup.rig) : plain(setup));

function rigged(setup: AgentSetup, rig: Rig): () => Promise<unknown> {
  for (const tool of toolsOf(setup)) rig.gate.registerTool(tool);
  const client = connect(setup, rig);
  const backup = setup.fallback && connect({ ...setup, model: setup.fallback }, rig);
  const ask = (messages: object[]) =>
    backup
      ? withFallback([() => client.ask(messages), () => backup.ask(messages)])
      : client.ask(messages);

  async function loop(messages: object[]): Promise<{ text: string; finishReason: string }> {
    for (;;) {
      const turn = await handleResponse(rig.gate, await ask(messages));
      if (turn.done) return turn;
      messages.push(...(turn.messages as object[]));
    }
  }

  return async () => {
    const history = [...(setup.history?.raw ?? []), client.prompt];
    const first = await loop(history);
    if (setup.mode !== 'structured') return first.text;
    // A correction follows the tools' turns, so the model has no need to call them again.
    const answer = (messages: object[]) =>
      messages.length > history.length ? loop(messages) : first;
    return (await structuredCall(answer, history, receiptSchema)).value;
  };
}

/** A plain loop over Chat Completions, which is all that the compared rows need. */
function plain(setup: AgentSetup): () => Promise<unknown> {
  const { baseURL, mode, refund } = setup;
  const { chat } = new OpenAI({ baseURL, apiKey: 'test' });
  const tool = {
    name: 'refund',
    description: REFUND_DESCRIPTION,
    parameters: z.toJSONSchema(refundSchema),
  };
  const implementations = new Map([[tool.name, refund]]);

  async function ask(messages: Message[]): Promise<OpenAI.ChatCompletion> {
    const request = {
      ...chatSettings(setup),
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
