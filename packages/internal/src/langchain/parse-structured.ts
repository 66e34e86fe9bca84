import type { AIMessage } from '@langchain/core/messages';
import { OutputParserException, parseJsonMarkdown } from '@langchain/core/output_parsers';
import { isStandardSchema } from '@langchain/core/utils/standard_schema';
import { describeThrown } from '../describe-thrown.js';
import { finishReasonOf, isBroken, wasInterrupted } from './calls/broken-calls.js';

/**
 * Reads a structured answer from any provider's reply, and repairs nothing. LangChain's own parsers
 * each suit one way of asking, and complete JSON that was cut off.
 */
export async function parseStructured(reply: AIMessage, schema: object): Promise<unknown> {
  try {
    const value = readValue(reply);
    if (!isStandardSchema(schema)) return value;
    const result = await schema['~standard'].validate(value);
    if (result.issues) throw new Error(JSON.stringify(result.issues));
    return result.value;
  } catch (cause) {
    const message = `Failed to parse the structured output: ${describeThrown(cause)}`;
    throw Object.assign(new OutputParserException(message, reply.text), { cause });
  }
}

function readValue(reply: AIMessage): unknown {
  if (wasInterrupted(reply)) throw new Error(`the reply ended with ${finishReasonOf(reply)}.`);
  const [call] = reply.tool_calls ?? [];
  if (call && !isBroken(reply, call.id)) return call.args;
  const text = reply.text.trim();
  return /^[{[]/.test(text) ? JSON.parse(text) : parseJsonMarkdown(text, JSON.parse);
}
