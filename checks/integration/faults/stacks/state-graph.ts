import { rigChatModel, rigTools } from '@agentrig/all/langchain';
import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { z } from 'zod';
import { receiptSchema, type Stack } from '../stack.js';
import { partsOf, savedText, streamedText, threadOf } from './langchain.js';

export const stack: Stack = (setup) => {
  const { rig, mode } = setup;
  const { model: bare, tools: given, rigOptions, input } = partsOf(setup);
  const model = rig ? rigChatModel(rig, bare, rigOptions) : bare;
  const tools = rig ? rigTools(rig, given) : given;
  const json_schema = { name: 'receipt', schema: z.toJSONSchema(receiptSchema), strict: true };
  const options =
    mode === 'structured' ? { response_format: { type: 'json_schema', json_schema } as const } : {};
  const withTools = model.bindTools?.(tools, options as object) ?? model;

  const graph = new StateGraph(MessagesAnnotation)
    .addNode('model', async ({ messages }) => ({ messages: [await withTools.invoke(messages)] }))
    .addNode('tools', new ToolNode(tools))
    .addEdge(START, 'model')
    .addConditionalEdges('model', toolsCondition)
    .addEdge('tools', 'model')
    .compile({ checkpointer: setup.thread?.checkpointer });

  return async () => {
    if (mode === 'stream') {
      const stream = await graph.stream(input(), { ...threadOf(setup), streamMode: 'messages' });
      return (await streamedText(stream)) || savedText(setup);
    }
    const text = (await graph.invoke(input(), threadOf(setup))).messages.at(-1)?.text ?? '';
    return mode === 'structured' ? receiptSchema.parse(JSON.parse(text)) : text;
  };
};
