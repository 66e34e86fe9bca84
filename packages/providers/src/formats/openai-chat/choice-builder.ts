import { asFields, asList, asText, type Fields } from '../../fields.js';
import { isInterruption } from '../../read/finish-reason.js';
import { mergeDelta } from '../../stream/merge-delta.js';

/** Joins the deltas of one choice. */
export class ChoiceBuilder {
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
    // Azure's asynchronous filter can overrule an ordinary stop.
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
