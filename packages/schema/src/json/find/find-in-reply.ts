import { parseClean } from '../parse-clean.js';
import { cutOff, type Refusal } from '../refusal.js';
import { type Findings, ReplySearch } from './reply-search.js';

const OPENING_FENCE = /^\s*```(?:json)?\s/;

/** All the JSON in a reply. Most replies are one valid value, bare or fenced, and need no search. */
export function findInReply(text: string): Findings | Refusal {
  const start = OPENING_FENCE.exec(text)?.[0].length ?? 0;
  const body = start > 0 ? text.slice(start).trimEnd() : text;
  const clean = parseClean(start > 0 && body.endsWith('```') ? body.slice(0, -3) : body, start);
  if (clean) return { candidates: [{ standing: 'apart', ...clean }], broken: [] };
  // Whatever came before, the answer was about to begin.
  if (text.trimEnd().endsWith('```json')) return cutOff(text.length);
  return new ReplySearch(text).run();
}
