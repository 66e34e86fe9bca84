import { keepsDigits } from '@agentrig/internal/exact-number';
import { jsonTypeOf } from '../json/json-value.js';
import { isJsonNumber } from '../json/scan/read-atom.js';
import type { AlignmentKind } from '../json/types.js';

export interface Conversion {
  readonly kind: AlignmentKind;
  readonly value: unknown;
}

/** Words for "nothing", and separators that suggest a whole list inside one string. */
const NOT_ONE_ITEM = /^\s*(?:$|[[{]|(?:none|null|n\/a|nil|-)\s*$)|[,;|\n，、]/i;
/** Where an integer is asked for, `"2.000"` is as likely two thousand as two. */
const GROUPED_INTEGER = /^\s*-?[1-9]\d{0,2}\.000\s*$/;

export function hasType(value: unknown, types: readonly unknown[]): boolean {
  return (
    types.includes(jsonTypeOf(value)) || (types.includes('integer') && Number.isInteger(value))
  );
}

/** The same scalar in one of `types`. `written` is a number's text, if that is known. */
export function convertScalar(
  value: unknown,
  types: readonly unknown[],
  written: string | undefined,
): Conversion | undefined {
  if (!types.includes('number') && GROUPED_INTEGER.test(String(value))) return undefined;
  return otherForms(value, written).find((conversion) => hasType(conversion.value, types));
}

/** The one choice that a value is another spelling of. */
export function convertToChoice(
  value: unknown,
  choices: readonly unknown[],
  written: string | undefined,
): Conversion | undefined {
  const conversions = otherForms(value, written).filter((form) => choices.includes(form.value));
  if (typeof value === 'string') {
    const wanted = value.trim().toLowerCase();
    for (const choice of choices) {
      const isMatch = typeof choice === 'string' && choice.toLowerCase() === wanted;
      if (isMatch) conversions.push({ kind: 'enum_case', value: choice });
    }
  }
  return conversions.length === 1 ? conversions[0] : undefined;
}

/** Whether a value can only mean a list of itself. `"red, green"` may mean a list of two. */
export function isOneItem(value: unknown): boolean {
  return typeof value === 'string' ? !NOT_ONE_ITEM.test(value) : value !== null;
}

function otherForms(value: unknown, written: string | undefined): Conversion[] {
  if (typeof value === 'number') {
    return written === undefined ? [] : [{ kind: 'number_to_string', value: written }];
  }
  if (typeof value !== 'string') return [];
  const text = value.trim();
  if (/^(?:true|false)$/i.test(text)) {
    return [{ kind: 'string_to_boolean', value: text.toLowerCase() === 'true' }];
  }
  const isExact = isJsonNumber(text) && keepsDigits(text, Number(text));
  return isExact ? [{ kind: 'string_to_number', value: Number(text) }] : [];
}
