import type {
  ExpectedOutput,
  OutputForm,
  OutputRepair,
} from '@agentrig/internal/langchain/chat-plan';
import { AIMessage, type BaseMessage, HumanMessage } from '@langchain/core/messages';
import { drawSample } from '../structured/draw-sample.js';
import { reviewReply } from '../structured/review-reply.js';
import { StructuredOutputError, toAttempt } from '../structured/structured-output-error.js';
import type { StructuredAttempt, StructuredCallOptions } from '../structured/types.js';
import { type Answer, answerIn, withAnswer } from './answer.js';

type Options = Omit<StructuredCallOptions<unknown, BaseMessage>, 'messageFormat'>;

/** The failed replies and their feedback stay within the call: a graph's state never holds them. */
export function outputRepair(maxAttempts: number, options: Options): OutputRepair {
  return async (ask, prompt, expected) => {
    // An abort is heeded by `ask`, which is all that waits.
    const { signal } = new AbortController();
    const rejected: StructuredAttempt[] = [];
    let conversation = { sample: 1, messages: prompt };
    for (let attempt = 1; ; attempt++) {
      const reply = await ask(conversation.messages);
      const answer = answerIn(reply, expected);
      if (!answer) return { reply };
      const form = await formOf(answer, expected, options);
      const schema = await strictestSchema(answer, form, expected, options);
      const sampling = { callModel: () => answer, schema, options, signal, write };
      const sample = await drawSample(sampling, conversation, attempt);
      if (sample.success)
        return { reply: withAnswer(reply, form, sample.input, prompt.length), value: sample.value };
      rejected.push(toAttempt(sample.text, sample.error));
      if (attempt >= maxAttempts || sample.error.reason === 'refused') {
        throw new StructuredOutputError(rejected, sample.error);
      }
      conversation = sample.next;
    }
  };
}

/** The form that the model chose, or else the first that its answer fits. */
async function formOf(
  answer: Answer,
  { forms }: ExpectedOutput,
  options: Options,
): Promise<OutputForm> {
  const chosen = forms.find(({ toolName }) => toolName === answer.toolName);
  if (chosen || forms.length === 1) return chosen ?? forms[0];
  for (const form of forms) if (await fits(answer, form.schema, options)) return form;
  return forms[0];
}

/** An answer must pass the JSON Schema, which LangChain checks next, and then the user's own. */
async function strictestSchema(
  answer: Answer,
  { schema }: OutputForm,
  { refinement }: ExpectedOutput,
  options: Options,
): Promise<object> {
  return refinement && (await fits(answer, schema, options)) ? refinement : schema;
}

async function fits({ text }: Answer, schema: object, options: Options): Promise<boolean> {
  return (await reviewReply(text, schema, options)).success;
}

function write(role: 'assistant' | 'user', text: string): BaseMessage {
  return role === 'user' ? new HumanMessage(text) : new AIMessage(text);
}
