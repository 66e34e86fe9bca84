import { Refusal } from '../refusal.js';
import { type Scanned, scanWhole } from '../scan/scanner.js';

/** A quote must be inside, so that a string such as `"[draft]"` stays a string. */
const ENCODED = /^\s*(?:"|[[{][^"]*")/;
const FENCED = /^\s*```\w*\n(.*)```\s*$/s;
const MAX_LAYERS = 3;

/** The object or array inside a string that holds nothing but its JSON text. */
export function decodeTwice(outer: Scanned, layers = MAX_LAYERS): Scanned | undefined {
  if (layers === 0 || typeof outer.value !== 'string') return undefined;
  const text = outer.value.replace(FENCED, '$1');
  if (!ENCODED.test(text)) return undefined;
  const inner = scanWhole(text);
  if (inner instanceof Refusal) return undefined;
  // Offsets in the decoded text mean nothing in the reply.
  const { start, end } = outer;
  const repairs = [
    ...outer.repairs,
    { kind: 'double_encoding', position: start } as const,
    ...inner.repairs.map((repair) => ({ ...repair, position: start })),
  ];
  const decoded = { ...inner, start, end, repairs };
  return typeof inner.value === 'string' ? decodeTwice(decoded, layers - 1) : decoded;
}

/** With no schema to ask for it, a valid string is decoded only if it holds exact JSON. */
export function decodeIfExact(outer: Scanned): Scanned | undefined {
  const decoded = decodeTwice(outer);
  if (!decoded || outer.repairs.length > 0) return decoded;
  const isExact = decoded.repairs.every(({ kind }) => kind === 'double_encoding');
  return isExact && !FENCED.test(String(outer.value)) ? decoded : undefined;
}

/** Reads `{\"a\": 1}`: encoded twice, and then stripped of its outer quotes. */
export function decodeUnquoted(text: string, start: number, end: number): Scanned | undefined {
  const source = text.slice(start, end);
  if (!/^(?:[[{\s]|\\[nrt]){1,99}\\"/.test(source)) return undefined;
  const outer = scanWhole(`"${source}"`, { isLiteral: true });
  if (outer instanceof Refusal) return undefined;
  return decodeTwice({ ...outer, start, end, repairs: [] });
}
