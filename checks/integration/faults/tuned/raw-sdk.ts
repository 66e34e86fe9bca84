import OpenAI from 'openai';
import { z } from 'zod';
import {
  MAX_OUTPUT_TOKENS,
  MODEL,
  PROMPT,
  REFUND_DESCRIPTION,
  receiptSchema,
  refundSchema,
} from '../stack.js';
import { MAX_STEPS, RECEIPT_TOOL, requireWhole, savedByRun, type TunedStack } from '../tuning.js';

type Message = OpenAI.ChatCompletionMessageParam;

/** The client's backoff starts at half a second and cannot be set, so it gets more attempts. */
const MAX_RETRIES = 4;

// A plain loop does better here than `runTools`, which ends the run on cut-off arguments.
export const stack: TunedStack = ({ baseURL, mode, refund, stallMs }) => {
  const { chat } = new OpenAI({
    baseURL,
    apiKey: 'test',
    maxRetries: MAX_RETRIES,
    timeout: stallMs,
  });
  const tools = [spec({ name: 'refund', description: REFUND_DESCRIPTION }, refundSchema)];
  if (mode === 'structured') tools.push(spec(RECEIPT_TOOL, receiptSchema));
  const conversationOf = savedByRun((): Message[] => [{ role: 'user', content: PROMPT }]);

  function ask(messages: Message[]): Promise<OpenAI.ChatCompletion> {
    const request = {
      model: MODEL,
      messages,
      tools,
      tool_choice: mode === 'structured' ? ('required' as const) : ('auto' as const),
      parallel_tool_calls: false,
      max_completion_tokens: MAX_OUTPUT_TOKENS,
    };
    if (mode !== 'stream') return chat.completions.create(request);
    // `timeout` ends with the headers, so only a signal stops a stream that has stalled.
    const signal = stallMs ? AbortSignal.timeout(stallMs) : undefined;
    return chat.completions.stream(request, { signal }).finalChatCompletion();
  }

  return async (runId) => {
    const messages = conversationOf(runId);
    for (let step = 0; step < MAX_STEPS; step++) {
      const [choice] = (await ask(messages)).choices;
      if (!choice?.message.tool_calls?.length) {
        requireWhole(choice?.finish_reason);
        return choice?.message.content;
      }
      messages.push(choice.message);
      for (const call of choice.message.tool_calls) {
        if (call.type !== 'function') continue;
        const { name, arguments: text } = call.function;
        let content: string;
        try {
          if (name === RECEIPT_TOOL.name) return receiptSchema.parse(JSON.parse(text));
          if (name !== 'refund') throw new Error(`There is no tool ${name}.`);
          content = JSON.stringify(await refund(refundSchema.parse(JSON.parse(text))));
        } catch (error) {
          content = String(error);
        }
        messages.push({ role: 'tool', tool_call_id: call.id, content });
      }
    }
    throw new Error('The run reached its limit of steps.');
  };
};

function spec(about: OpenAI.FunctionDefinition, schema: z.ZodType): OpenAI.ChatCompletionTool {
  return { type: 'function', function: { ...about, parameters: z.toJSONSchema(schema) } };
}
