// What the fault matrix's two LangChain stacks share.
import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import { type StructuredToolInterface, tool } from '@langchain/core/tools';
import { ChatOpenAI } from '@langchain/openai';
import {
  type AgentSetup,
  MAX_OUTPUT_TOKENS,
  MODEL,
  REFUND_DESCRIPTION,
  refundSchema,
} from '../faults/stack.js';

export function chatModelAndTools({ baseURL, refund }: AgentSetup): {
  model: ChatOpenAI;
  tools: StructuredToolInterface[];
} {
  return {
    model: new ChatOpenAI({
      model: MODEL,
      maxTokens: MAX_OUTPUT_TOKENS,
      apiKey: 'test',
      configuration: { baseURL },
    }),
    tools: [
      tool((args) => refund(args), {
        name: 'refund',
        description: REFUND_DESCRIPTION,
        schema: refundSchema,
      }),
    ],
  };
}

/** What a chat window would show of `streamMode: 'messages'`. */
export async function streamedText(stream: AsyncIterable<[BaseMessage, unknown]>): Promise<string> {
  let text = '';
  for await (const [message] of stream) if (AIMessage.isInstance(message)) text += message.text;
  return text;
}
