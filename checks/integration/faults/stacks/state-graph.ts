import { rigChatModel, rigTools } from '@agentrig/all/langchain';
import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { z } from 'zod';
import { chatModelAndTools, streamedText } from '../../langchain/refund-agent.js';
import { PROMPT, receiptSchema, type Stack } from '../stack.js';

export const stack: Stack = (setup) => {
  const { rig, mode } = setup;
  const { model: bare, tools } = chatModelAndTools(setup);
  const model = rig ? rigChatModel(rig, bare) : bare;
  const json_schema = { name: 'receipt', schema: z.toJSONSchema(receiptSchema), strict: true };
  const options =
    mode === 'structured' ? { response_format: { type: 'json_schema', json_schema } as const } : {};
  const withTools = model.bindTools(tools, options);

  const graph = new StateGraph(MessagesAnnotation)
    .addNode('model', async ({ messages }) => ({ messages: [await withTools.invoke(messages)] }))
    .addNode('tools', new ToolNode(rig ? rigTools(rig, tools) : tools))
    .addEdge(START, 'model')
    .addConditionalEdges('model', toolsCondition)
    .addEdge('tools', 'model')
    .compile();

  return async () => {
    const input = { messages: [{ role: 'user', content: PROMPT }] };
    if (mode === 'stream')
      return streamedText(await graph.stream(input, { streamMode: 'messages' }));
    const text = (await graph.invoke(input)).messages.at(-1)?.text ?? '';
    return mode === 'structured' ? receiptSchema.parse(JSON.parse(text)) : text;
  };
};
