// The runner answers a call by itself only if its arguments are not JSON, and then always in the same
// words. So a call is refused by writing the reason in front of its arguments, and the next request
// gives the model that reason. Tested on @openai/agents 0.20.0. If the words change, the model gets
// the runner's own.

import { asFields, tryParse } from '../../../fields.js';
import { markInvalid } from '../../../read/tool-calls.js';
import { CUT_OFF_NOTICE } from '../../repaired-text.js';
import type { FunctionCall, InputItem } from '../types.js';

const RUNNERS_WORDS =
  'An error occurred while parsing tool arguments. Please try again with valid JSON.';

const NOTICES = {
  truncated: CUT_OFF_NOTICE,
  syntax: 'The arguments are not JSON with a single, exact reading, so this call did not run',
};

/** The call in a form that the runner will not run. */
export function rejected(call: FunctionCall, reason: keyof typeof NOTICES): FunctionCall {
  return { ...call, status: 'completed', arguments: `${NOTICES[reason]}\n${call.arguments}` };
}

/** Gives each rejected call its reason as its result, and arguments that every provider takes back. */
export function explainRejections(items: readonly InputItem[]): readonly InputItem[] {
  if (!items.some(isRejection)) return items;
  const explained = [...items];
  const latestCalls = new Map<string, number>();
  items.forEach((item, position) => {
    if (item.type === 'function_call') latestCalls.set(item.callId, position);
    if (!isRejection(item)) return;
    const callPosition = latestCalls.get(item.callId) ?? -1;
    const call = items[callPosition];
    if (call?.type !== 'function_call' || tryParse(call.arguments) !== undefined) return;
    const notice = Object.values(NOTICES).find((text) => call.arguments.startsWith(text));
    const written = notice ? call.arguments.slice(notice.length + 1) : call.arguments;
    explained[callPosition] = { ...call, arguments: JSON.stringify(markInvalid(written)) };
    if (notice) explained[position] = { ...item, output: `${notice}.` };
  });
  return explained;
}

function isRejection(item: InputItem): item is InputItem & { type: 'function_call_result' } {
  return item.type === 'function_call_result' && asFields(item.output).text === RUNNERS_WORDS;
}
