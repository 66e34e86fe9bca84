import { checkCount } from '@agentrig/internal/arguments';
import { jsonText } from '@agentrig/internal/json-text';
import type { ToolResult } from './tool-result.js';

/** Room for the notice that a result was cut. */
export const MIN_RESULT_CHARS = 200;

const REPEATED = 'An earlier call already did this, so it was not done again. This is its result.';
const CUT = 'The tool ran, but its result is too long and was cut. This is the start.';

/**
 * Writes a result as JSON text for the model, in at most `maxChars` characters (100,000 by
 * default). A failure is `{"error": …}`. A result that was truncated or repeated includes a note
 * that says so.
 *
 * Any value can be written. `undefined` becomes `null`. BigInt, `NaN` and `Infinity` become
 * strings. A Set becomes a list, and a Map becomes an object, or a list of pairs if a key is not a
 * string. An Error becomes its name and message, and a cycle becomes `"[Circular]"`. Images are
 * written as JSON like any other data.
 *
 * @example
 * toolResultText({ success: true, data: new Map([['total', 10n]]) }); // '{"total":"10"}'
 */
export function toolResultText(result: ToolResult, maxChars = 100_000): string {
  checkCount('maxChars', maxChars, MIN_RESULT_CHARS);
  if (!result.success) {
    const { error } = result;
    const whole = JSON.stringify({ error });
    if (whole.length <= maxChars) return whole;
    return fit(error, maxChars, (start) => ({ error: start, truncated: true }));
  }
  const { data, repeated } = result;
  const text = jsonText(data, { stopAfter: maxChars });
  const whole = repeated ? `{"repeated":true,"note":"${REPEATED}","result":${text}}` : text;
  if (whole.length <= maxChars) return whole;
  return fit(typeof data === 'string' ? data : text, maxChars, (start) => ({
    repeated,
    truncated: true,
    note: CUT,
    start,
  }));
}

/** The longest start of `text` that fits once it is wrapped and escaped. */
function fit(text: string, maxChars: number, wrap: (start: string) => object): string {
  const write = (length: number): string =>
    JSON.stringify(wrap(text.slice(0, length).replace(/[\ud800-\udbff]$/, '')));
  let [fits, tooLong] = [0, maxChars];
  while (tooLong - fits > 1) {
    const middle = Math.floor((fits + tooLong) / 2);
    if (write(middle).length <= maxChars) fits = middle;
    else tooLong = middle;
  }
  return write(fits);
}
