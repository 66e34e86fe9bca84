import { emit } from '@agentrig/internal/emit';
import { invalidArgument, mustBe } from '@agentrig/internal/invalid-argument';
import type { InferSchema, Schema } from '../validation/types.js';
import { validatorFor } from '../validation/validator-for.js';
import { drawSample, type Sampling } from './draw-sample.js';
import { gatherSamples } from './gather-samples.js';
import { messageWriter } from './message-writer.js';
import { countVotes, pickSample } from './pick-sample.js';
import { StructuredOutputError, toAttempt } from './structured-output-error.js';
import type {
  CallModel,
  StructuredAttempt,
  StructuredCallOptions,
  StructuredResult,
} from './types.js';

/**
 * Calls a model until its reply is valid. A reply is repaired locally first; only if that fails
 * is the model shown its reply and every violation, and asked again. `messages` is never changed.
 * Throws a `StructuredOutputError` when the attempts run out. What `callModel` throws is rethrown.
 *
 * @example
 * const { value } = await structuredCall(
 *   async (messages, { signal }) => {
 *     const { choices } = await openai.chat.completions.create({ model, messages }, { signal });
 *     return { text: choices[0]?.message.content, finishReason: choices[0]?.finish_reason };
 *   },
 *   [{ role: 'user', content: `${question}\n\n${schemaInstruction(invoice)}` }],
 *   invoice,
 * );
 */
export function structuredCall<const Message, S extends Schema>(
  callModel: CallModel<Message>,
  messages: readonly Message[],
  schema: S,
  options?: StructuredCallOptions<InferSchema<S>, NoInfer<Message>>,
): Promise<StructuredResult<InferSchema<S>>>;
export async function structuredCall<Message>(
  callModel: CallModel<Message>,
  messages: readonly Message[],
  schema: Schema,
  options: StructuredCallOptions<unknown, Message> = {},
): Promise<StructuredResult<unknown>> {
  if (typeof callModel !== 'function') throw mustBe('callModel', 'a function', callModel);
  if (!Array.isArray(messages)) throw mustBe('messages', 'an array', messages);
  checkOptions(options);
  // A broken schema should fail before a request is paid for.
  validatorFor(schema, options);
  const { maxAttempts = 3, bestOf = 1, signal } = options;
  const write = messageWriter(messages, options.messageFormat);
  signal?.throwIfAborted();

  const controller = new AbortController();
  const abort = (): void => controller.abort(signal?.reason);
  const rejected: StructuredAttempt[] = [];
  let attempts = 0;
  const sampling: Sampling<Message> = {
    callModel: (conversation, call) => {
      attempts++;
      return callModel(conversation, call);
    },
    onRejected: (text, error) => rejected.push(toAttempt(text, error)),
    signal: controller.signal,
    ...{ messages, schema, maxAttempts, options, write },
  };
  signal?.addEventListener('abort', abort);
  try {
    const choice = chooseValue(sampling, options, rejected);
    const value = await Promise.race([choice, whenAborted(controller.signal)]);
    return { value, attempts };
  } finally {
    signal?.removeEventListener('abort', abort);
    if (bestOf > 1) controller.abort();
  }
}

async function chooseValue<Message>(
  sampling: Sampling<Message>,
  { bestOf = 1, pick, score, onEvent }: StructuredCallOptions<unknown, Message>,
  rejected: readonly StructuredAttempt[],
): Promise<unknown> {
  const draws = Array.from({ length: bestOf }, (_, index) => drawSample(sampling, index + 1));
  const { valid, refusals, thrown } = await gatherSamples(draws, pick === 'first-valid');
  const best = await pickSample(valid, score);
  if (!best) {
    const refusal = refusals.at(-1);
    throw refusal && thrown.length === 0 ? new StructuredOutputError(rejected, refusal) : thrown[0];
  }
  if (bestOf > 1) {
    const votes = countVotes(best, valid);
    emit(onEvent, { type: 'schema.picked', samples: bestOf, valid: valid.length, votes });
  }
  return best.value;
}

/** A model call that ignores its signal must not keep the caller waiting. */
function whenAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
  });
}

function checkOptions({ maxAttempts, bestOf, pick, score }: StructuredCallOptions): void {
  for (const [name, count] of Object.entries({ maxAttempts, bestOf })) {
    if (count !== undefined && !(Number.isInteger(count) && count >= 1)) {
      throw mustBe(name, 'a whole number of at least 1', count);
    }
  }
  if (pick !== undefined && pick !== 'majority' && pick !== 'first-valid') {
    throw mustBe('pick', "'majority' or 'first-valid'", pick);
  }
  if (score !== undefined && typeof score !== 'function')
    throw mustBe('score', 'a function', score);
  if (score && pick) throw invalidArgument('Give either score or pick: each decides the winner.');
}
