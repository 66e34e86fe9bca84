// What the two tuned LangChain stacks share.
import { BaseCallbackHandler } from '@langchain/core/callbacks/base';
import type { BaseMessage } from '@langchain/core/messages';
import type { LLMResult } from '@langchain/core/outputs';
import { type StructuredToolInterface, tool } from '@langchain/core/tools';
import { type BaseCheckpointSaver, task } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import {
  MAX_OUTPUT_TOKENS,
  MODEL,
  PROMPT,
  REFUND_DESCRIPTION,
  type Refund,
  refundSchema,
} from '../stack.js';
import { requireWhole, type TunedSetup } from '../tuning.js';

/** Only a callback sees the finish reason of a reply that the graph streams. */
class WholeReplies extends BaseCallbackHandler {
  readonly name = 'WholeReplies';
  override raiseError = true;
  override awaitHandlers = true;

  override handleLLMEnd({ generations }: LLMResult): void {
    requireWhole(generations[0]?.[0]?.generationInfo?.finish_reason);
  }
}

/** The graph or the middleware retries, so the model does not. */
export function chatModel({ baseURL }: TunedSetup): ChatOpenAI {
  return new ChatOpenAI({
    model: MODEL,
    apiKey: 'test',
    configuration: { baseURL },
    maxTokens: MAX_OUTPUT_TOKENS,
    maxRetries: 0,
    callbacks: [new WholeReplies()],
    modelKwargs: { parallel_tool_calls: false },
  });
}

/** The refund is a cached task, so a call with the same arguments gets the earlier result. */
export function refundTool({ refund, toolTimeoutMs }: TunedSetup): StructuredToolInterface {
  const fields = { name: 'refund', description: REFUND_DESCRIPTION, schema: refundSchema };
  const timed = tool((args) => refund(args), {
    ...fields,
    defaultConfig: { timeout: toolTimeoutMs },
  });
  // A task that throws would end the whole run.
  const cached = task({ name: 'refund', cachePolicy: {} }, (args: Refund) =>
    timed.invoke(args).catch(String),
  );
  return tool((args) => cached(args), fields);
}

/** `null` resumes a thread that has begun, and gives the saved state of one that has ended. */
export async function inputFor(
  checkpointer: BaseCheckpointSaver,
  thread: { configurable: object },
) {
  return (await checkpointer.get(thread))
    ? null
    : { messages: [{ role: 'user', content: PROMPT }] };
}

/** The answer is read from the last state. The streamed tokens also hold those of failed attempts. */
export async function lastState<State extends { messages: BaseMessage[] }>(
  stream: AsyncIterable<['values', State] | ['messages', unknown]>,
): Promise<State | undefined> {
  let state: State | undefined;
  for await (const [kind, value] of stream) if (kind === 'values') state = value;
  return state;
}
