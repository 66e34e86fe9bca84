import { rigMiddleware } from '@agentrig/all/langchain';
import { createAgent } from 'langchain';
import { receiptSchema, type Stack } from '../stack.js';
import { partsOf, savedText, streamedText, threadOf } from './langchain.js';

export const stack: Stack = (setup) => {
  const { rig, mode } = setup;
  const { model, tools, rigOptions, input } = partsOf(setup);
  const middleware = rig ? [rigMiddleware(rig, rigOptions)] : [];
  const options = { model, tools, middleware, checkpointer: setup.thread?.checkpointer };

  if (mode === 'structured') {
    const agent = createAgent({ ...options, responseFormat: receiptSchema });
    return async () => (await agent.invoke(input(), threadOf(setup))).structuredResponse;
  }
  const agent = createAgent(options);
  if (mode === 'text')
    return async () => (await agent.invoke(input(), threadOf(setup))).messages.at(-1)?.text;
  return async () => {
    const stream = await agent.stream(input(), { ...threadOf(setup), streamMode: 'messages' });
    return (await streamedText(stream)) || savedText(setup);
  };
};
