import { MemorySaver, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { InMemoryCache } from '@langchain/langgraph-checkpoint';
import { receiptSchema } from '../stack.js';
import { FIRST_DELAY_MS, MAX_RETRIES, MAX_STEPS, type TunedStack } from '../tuning.js';
import { chatModel, inputFor, lastState, refundTool } from './langchain.js';

export const stack: TunedStack = (setup) => {
  const { mode, stallMs } = setup;
  const tools = [refundTool(setup)];
  const json_schema = { name: 'receipt', schema: receiptSchema, strict: true };
  const model = chatModel(setup).bindTools(
    tools,
    mode === 'structured' ? { response_format: { type: 'json_schema', json_schema } } : {},
  );
  const checkpointer = new MemorySaver();

  // A reply that is cut off or does not fit throws inside the node, whose policy asks again.
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('model', async ({ messages }) => ({ messages: [await model.invoke(messages)] }), {
      retryPolicy: {
        maxAttempts: MAX_RETRIES + 1,
        initialInterval: FIRST_DELAY_MS,
        logWarning: false,
      },
      timeout: stallMs === undefined ? undefined : { idleTimeout: stallMs },
    })
    .addNode('tools', new ToolNode(tools))
    .addEdge(START, 'model')
    .addConditionalEdges('model', toolsCondition)
    .addEdge('tools', 'model')
    .compile({ checkpointer, cache: new InMemoryCache() });

  return async (runId) => {
    const config = { configurable: { thread_id: runId }, recursionLimit: 2 * MAX_STEPS };
    const input = await inputFor(checkpointer, config);
    const state =
      mode === 'stream'
        ? await lastState(
            await graph.stream(input, { ...config, streamMode: ['messages', 'values'] }),
          )
        : await graph.invoke(input, config);
    const text = state?.messages.at(-1)?.text ?? '';
    return mode === 'structured' ? receiptSchema.parse(JSON.parse(text)) : text;
  };
};
