import { rigMiddleware } from '@agentrig/all/langchain';
import { createAgent } from 'langchain';
import { chatModelAndTools, streamedText } from '../../langchain/refund-agent.js';
import { PROMPT, receiptSchema, type Stack } from '../stack.js';

export const stack: Stack = (setup) => {
  const { rig, mode } = setup;
  const options = { ...chatModelAndTools(setup), middleware: rig ? [rigMiddleware(rig)] : [] };
  const input = { messages: [{ role: 'user', content: PROMPT }] };

  if (mode === 'structured') {
    const agent = createAgent({ ...options, responseFormat: receiptSchema });
    return async () => (await agent.invoke(input)).structuredResponse;
  }
  const agent = createAgent(options);
  if (mode === 'text') return async () => (await agent.invoke(input)).messages.at(-1)?.text;
  return async () => streamedText(await agent.stream(input, { streamMode: 'messages' }));
};
