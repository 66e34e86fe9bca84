// Sees the provider's own response on its way into an integration, which keeps only a part of it.
// Anthropic's stream events lose compactions and searches, a whole Chat Completions reply loses its
// tier, and Gemini's replies cannot tell tool input from reasoning.
//
// This relies on an integration handing its request to its `caller` before it first awaits anything.
// Where that does not hold, the bill is read from the reply's metadata. Tested on @langchain/openai
// 1.8.5, anthropic 1.6.6, google-genai 2.3.7, groq 1.3.1 and deepseek 1.1.13.

import { isRecord } from '@agentrig/internal/unknown-values';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { ChatResult } from '@langchain/core/outputs';
import type { AsyncCaller } from '@langchain/core/utils/async_caller';
import { asFields, type Fields } from '../../../fields.js';
import { responseOfChunks, showsBill } from '../../../read/bill.js';
import { warnOnce } from '../../warn-once.js';
import { inCallersContext } from './queued-request.js';

/** ChatOpenAI leaves each request to one of two inner models. */
interface Sender {
  caller: AsyncCaller;
  readonly completions?: Sender;
  readonly responses?: Sender;
}

/** Is shown the whole response, or each chunk. If it throws, the call fails. */
type Inspect = (received: unknown) => void;

/** What has arrived of one attempt's response. */
interface Wire {
  readonly inspect: Inspect | undefined;
  whole?: Fields;
  chunks?: Fields[];
}

/** By a whole reply, or by the first chunk of a stream. */
const wires = /* @__PURE__ */ new WeakMap<object, Wire>();

/** The provider's own response behind a whole reply or a stream's first chunk, if it was seen. */
export function wireResponseOf(reply: object | undefined): Fields | undefined {
  const wire = reply && wires.get(reply);
  return wire?.chunks ? responseOfChunks(wire.chunks) : wire?.whole;
}

/** Makes a whole call to `model`, and notes the provider's response for `wireResponseOf`. */
export async function tapCall(
  model: BaseChatModel,
  send: () => Promise<ChatResult>,
  inspect?: Inspect,
): Promise<ChatResult> {
  const wire: Wire = { inspect };
  const reply = await whileTapped(model, wire, send);
  wires.set(reply, wire);
  if (!wire.whole && reply.llmOutput?.tokenUsage && /^(azure_)?openai$/.test(model._llmType())) {
    warnUnseen(model, 'the tier that served a reply is');
  }
  return reply;
}

/** The same for a stream that `model` has not yet been asked to start. */
export function tapStream<Chunk>(
  model: BaseChatModel,
  stream: AsyncIterable<Chunk>,
  inspect?: Inspect,
): AsyncIterable<Chunk> {
  const chunks = stream[Symbol.asyncIterator]();
  let hasStarted = false;

  async function start(): Promise<IteratorResult<Chunk>> {
    hasStarted = true;
    const wire: Wire = { inspect };
    const step = await whileTapped(model, wire, () => chunks.next());
    if (isRecord(step.value)) wires.set(step.value, wire);
    if (!wire.chunks && step.value?.event && model._llmType() === 'anthropic') {
      warnUnseen(model, 'the compactions, advisors and searches of its stream events are');
    }
    return step;
  }

  return {
    [Symbol.asyncIterator]: () => ({
      next: () => (hasStarted ? chunks.next() : start()),
      return: chunks.return?.bind(chunks),
    }),
  };
}

function warnUnseen(model: BaseChatModel, lost: string): void {
  warnOnce(
    `agentrig cannot see the responses of this ${model.getName()}, so ${lost} not counted. If it is your own subclass, do not await anything before calling super. Otherwise update agentrig.`,
  );
}

/**
 * Swaps the callers until `start` returns, which is before any other code can run. A derived model
 * would do without that, but would break a subclass that has private fields.
 */
function whileTapped<Result>(model: Sender, wire: Wire, start: () => Result): Result {
  const swapped = [model, model.completions, model.responses]
    .filter(canSwapCaller)
    .map((sender) => ({ sender, caller: sender.caller }));
  for (const { sender, caller } of swapped) sender.caller = tappedCaller(caller, wire);
  try {
    return start();
  } finally {
    for (const { sender, caller } of swapped) sender.caller = caller;
  }
}

function canSwapCaller(sender: Sender | undefined): sender is Sender {
  return isRecord(sender) && Object.getOwnPropertyDescriptor(sender, 'caller')?.writable === true;
}

function tappedCaller(own: AsyncCaller, wire: Wire): AsyncCaller {
  // Only a layer that retries inspects replies. Older integrations ignore the call option that turns
  // their own retries off. The queue is inherited, so `maxConcurrency` still holds.
  const caller: AsyncCaller = wire.inspect ? Object.create(own, { maxRetries: { value: 0 } }) : own;
  const tap = (method: 'call' | 'callWithOptions'): PropertyDescriptor => ({
    value: async (...args: unknown[]) =>
      note(await Reflect.apply(caller[method], caller, inCallersContext(args)), wire),
  });
  return Object.create(caller, { call: tap('call'), callWithOptions: tap('callWithOptions') });
}

function note(received: unknown, wire: Wire): unknown {
  if (!isStream(received)) {
    // Google's client wraps its response.
    const response = asFields(received).response ?? received;
    wire.inspect?.(response);
    wire.whole = asFields(response);
    return received;
  }
  // Nothing is read until the model asks, since it may have another way to read its stream.
  const iterate = received[Symbol.asyncIterator].bind(received);
  const value = (): AsyncIterator<unknown> => noting(iterate(), wire);
  Reflect.defineProperty(received, Symbol.asyncIterator, { value, configurable: true });
  return received;
}

function noting(chunks: AsyncIterator<unknown>, wire: Wire): AsyncIterableIterator<unknown> {
  const telling: Fields[] = [];
  wire.chunks = telling;
  function noteStep(step: IteratorResult<unknown>): IteratorResult<unknown> {
    if (step.done) return step;
    try {
      wire.inspect?.(step.value);
    } catch (error) {
      // A loop does not close a stream whose `next` has failed.
      chunks.return?.().catch(() => {});
      throw error;
    }
    // A copy, because ChatGroq deletes the choices from its last chunk.
    if (telling.length === 0 || showsBill(step.value)) telling.push({ ...asFields(step.value) });
    return step;
  }
  return {
    next: () => Promise.resolve(chunks.next()).then(noteStep),
    return: chunks.return?.bind(chunks),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

function isStream(value: unknown): value is AsyncIterable<unknown> {
  return isRecord(value) && Symbol.asyncIterator in value;
}
