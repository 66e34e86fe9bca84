import { asFields, asList, asText, type Fields } from '../../fields.js';
import { isInterruption } from '../../read/finish-reason.js';
import { inOrder, mergeDelta } from '../../stream/deltas.js';
import { serverSentEvents } from '../../stream/framing.js';
import type { StreamAccumulator, StreamFormat } from '../wire-format.js';

export const stream: StreamFormat = { framing: serverSentEvents, accumulate };

function accumulate(): StreamAccumulator {
  const builders = new Map<number, ChoiceBuilder>();
  const unfinished = new Set<ChoiceBuilder>();
  let head: Fields = {};

  function pushChoice(choice: Fields): boolean {
    const index = Number(choice.index ?? 0);
    let builder = builders.get(index);
    if (!builder) {
      builder = new ChoiceBuilder();
      builders.set(index, builder);
      unfinished.add(builder);
    }
    if (choice.finish_reason) unfinished.delete(builder);
    return builder.push(choice);
  }

  /** Azure's content filter chunks have an empty id and model, and `created: 0`. */
  function keep(key: string, value: unknown): void {
    if (value && value !== head[key]) head = { ...head, [key]: value };
  }

  return {
    push(chunk) {
      const usage = chunk.usage ?? asFields(chunk.x_groq).usage;
      const isFirstUsage = usage != null && !head.usage;
      const hadBegun = builders.size > 0;
      for (const key of Object.keys(chunk)) {
        if (key !== 'choices' && key !== 'obfuscation') keep(key, chunk[key]);
      }
      keep('usage', usage);
      const hasContent = asList(chunk.choices).map(pushChoice).includes(true);
      // Snowflake sends no finish reason. Its closing usage is the only sign of the end.
      const isClosingUsage = isFirstUsage && hadBegun && !hasContent;
      if (isClosingUsage) unfinished.clear();
      return {
        hasContent,
        isFinal: builders.size > 0 && unfinished.size === 0,
      };
    },
    head: () => head,
    response: () => ({
      ...head,
      object: 'chat.completion',
      choices: inOrder(builders).map((builder) => builder.build()),
    }),
  };
}

/** Joins the deltas of one choice. */
class ChoiceBuilder {
  readonly #choice: Fields = { index: 0, finish_reason: null };
  readonly #message: Fields = { role: 'assistant', content: null };
  readonly #calls: Fields[] = [];
  readonly #callsByIndex = new Map<unknown, Fields>();
  readonly #callsById = new Map<unknown, Fields>();

  /** Says whether the delta had content. Perplexity's running `message` only repeats the deltas. */
  push({ delta, message, ...choice }: Fields): boolean {
    const { tool_calls, role, ...fields } = asFields(delta);
    const calls = asList(tool_calls);
    mergeDelta(this.#choice, choice);
    // Azure's asynchronous filter can override an ordinary stop.
    if (isInterruption(asText(choice.finish_reason)))
      this.#choice.finish_reason = choice.finish_reason;
    mergeDelta(this.#message, fields);
    for (const call of calls) this.#pushCall(call);
    return (
      calls.length > 0 ||
      Object.values(fields).some((value) => (Array.isArray(value) ? value.length > 0 : value))
    );
  }

  build(): Fields {
    const calls = this.#calls.map((call) =>
      call.custom
        ? call
        : { type: 'function', ...call, function: { arguments: '', ...asFields(call.function) } },
    );
    return {
      ...this.#choice,
      message: { ...this.#message, ...(calls.length > 0 && { tool_calls: calls }) },
    };
  }

  #pushCall({ index, ...delta }: Fields): void {
    let call =
      index == null
        ? (this.#callsById.get(delta.id) ?? this.#calls.at(-1))
        : this.#callsByIndex.get(index);
    if (!call || startsAnother(call, delta, index)) {
      call = {};
      this.#calls.push(call);
    }
    this.#callsByIndex.set(index, call);
    if (delta.id) this.#callsById.set(delta.id, call);
    mergeDelta(call, delta);
  }
}

/** Some vendors send no index, or the same one for every call. A second name then marks a new call. */
function startsAnother(call: Fields, delta: Fields, index: unknown): boolean {
  const earlier = asFields(call.function);
  const next = asFields(delta.function);
  if (!earlier.name || !next.name) return false;
  if (delta.id && delta.id !== call.id) return true;
  if (earlier.name !== next.name) return true;
  // With no id to go by, a repeated name is a new call when it brings a whole object of its own.
  return (
    (index == null || !call.id) &&
    !delta.id &&
    Boolean(earlier.arguments) &&
    /^\{.*\}$/s.test(String(next.arguments))
  );
}
