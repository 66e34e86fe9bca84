// A trace holds the kinds of repair and not the values, since events carry no content. So a repair
// is put in words, and given to the call that holds the text as it was.

import type { TraceLine } from '../../format.js';

const MEANINGS = new Map(
  Object.entries({
    extracted: 'the JSON was taken out of the text around it',
    trailing_comma: 'a comma after the last item was dropped',
    missing_comma: 'a comma was added between two items',
    comment: 'a comment was dropped',
    quotes: 'other quotes were read as double quotes',
    inner_quote: 'a quote inside a string was kept as text',
    bare_key: 'a key was given quotes',
    python_literal: 'True, False or None was read as in JSON',
    number_format: 'a number was rewritten as JSON spells it',
    control_character: 'a raw line break or the like in a string was kept as text',
    backslash: 'a backslash that is no JSON escape was read as it was meant',
    invisible_character: 'an invisible character was dropped',
    punctuation: 'a full-width comma or colon was read as a plain one',
    repeated_key: 'a key that came twice with the same value was kept once',
    double_encoding: 'JSON inside a string was decoded',
    string_to_number: 'a string was read as the number that it spells',
    string_to_boolean: 'a string was read as true or false',
    number_to_string: 'a number was read as a string',
    enum_case: "a value was given the schema's upper or lower case",
    wrapped_in_array: 'a single value was put in a list',
    nested_json: "JSON inside a field's string was decoded",
    null_omitted: 'a field that was null was left out',
    missing_result: 'a call with no result was sent with one that says its outcome is unknown',
    orphan_result: 'a result with no call of its own was left out',
    misplaced_result: 'a result was moved to follow its call',
    oversized_result: 'a long result was cut',
    call_id: "a call's id was replaced with one that the provider takes",
    tool_name: 'a tool was sent under an alias that the provider takes',
    signature: 'reasoning or an id that the provider cannot verify was left out',
    foreign_block: "another provider's block was left out",
    empty_text: 'an empty text was left out or filled in',
    missing_turn: 'a turn that the provider needs was added',
    lone_surrogate: 'half of a character was replaced',
  }),
);

/** A recorded call, to which its repairs are added. */
interface RepairedCall {
  readonly line: TraceLine;
  readonly repairs: string[];
}

/** Such as `bare_key (a key was given quotes)`, for each repair that an event reports. */
export function repairsIn({ repairs }: TraceLine): string[] {
  if (!Array.isArray(repairs)) return [];
  return repairs.map((kind) => {
    if (typeof kind !== 'string') return JSON.stringify(kind);
    return MEANINGS.has(kind) ? `${kind} (${MEANINGS.get(kind)})` : kind;
  });
}

/** Gives each repair to its call. It is reported inside that call, before it or after it. */
export class Repairs {
  #lastModelCall: RepairedCall | undefined;
  readonly #ofNextRequest: string[] = [];

  beginCall(call: RepairedCall): void {
    if (call.line.kind !== 'model') return;
    this.#lastModelCall = call;
    call.repairs.push(...this.#ofNextRequest.splice(0));
  }

  /** Of model calls that run side by side, a reply's repair follows the end of its own. */
  endCall(call: RepairedCall): void {
    if (call.line.kind === 'model') this.#lastModelCall = call;
  }

  /** `around` is the call in whose span the event is. */
  addEvent(event: TraceLine, around: RepairedCall | undefined): void {
    const { name, tool_name: tool } = event;
    const of = (subject: string): string[] => repairsIn(event).map((one) => `${subject}: ${one}`);
    if (name === 'retry.history_repaired') this.#ofNextRequest.push(...of('history'));
    else if (tool !== undefined && around?.line.name === tool) {
      around.repairs.push(...of('arguments'));
    } else {
      // Arguments that are repaired before their call starts are as they were only in the reply.
      this.#lastModelCall?.repairs.push(...of(tool ? `arguments of ${tool}` : 'reply'));
    }
  }
}
