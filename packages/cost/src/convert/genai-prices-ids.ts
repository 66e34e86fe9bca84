import { unwrapBedrockId } from '../pricing/spellings.js';
import type { MatchRule, SourceModel } from './genai-prices-types.js';

/** Real ids that the source covers only with an open-ended pattern, which we do not copy. */
const PATTERN_ONLY_IDS = [
  'claude-2.0',
  'claude-2.1',
  'command-light-nightly',
  'computer-use-preview',
  'ft:gpt-3.5-turbo-0125',
  'ft:gpt-3.5-turbo-0613',
  'ft:gpt-3.5-turbo-1106',
  'gemini-2.0-flash-lite-preview',
  'gemini-2.0-flash-thinking-exp',
  'gemini-2.5-pro-exp',
  'gemini-2.5-pro-preview',
  'gemini-3.1-pro-preview-customtools',
  'gemini-live-2.5-flash-native-audio',
  'gemini-live-2.5-flash-preview',
  'magistral-medium-2506',
  'magistral-medium-2507',
  'magistral-medium-2509',
  'magistral-small-2506',
  'magistral-small-2507',
  'magistral-small-2509',
];

/** A pattern's text that stops inside a date or a version, such as `claude-sonnet-4-2025`. */
const UNFINISHED = /(-20\d\d-|sonnet-4-20\d\d|(flash|gpt-4)-0)$/;

/** The exact ids that the source prices as `model`. The first is its key. */
export function idsOf(
  model: SourceModel,
  siblings: readonly SourceModel[],
  vendor: string,
): string[] {
  const ownerOf = (id: string): SourceModel | undefined => {
    const takers = siblings.filter(({ match }) => accepts(match, id));
    return takers.find(({ match }) => textsOf(match).includes(id)) ?? takers[0];
  };
  const named = [...textsOf(model.match), ...PATTERN_ONLY_IDS]
    .filter((id) => !UNFINISHED.test(id) && accepts(model.match, id) && ownerOf(id) === model)
    .map((id) => tidy(id, vendor));
  const owner = ownerOf(model.id.toLowerCase());
  if (owner && owner !== model && named.length > 0) return [...new Set(named)];
  // An id that no rule accepts is only the source's label, so a real id makes the better key.
  const own = tidy(model.id, vendor);
  return [...new Set(owner || vendor === 'bedrock' ? [own, ...named] : [...named, own])];
}

function tidy(id: string, vendor: string): string {
  const plain = id.toLowerCase().replace(/[-@]$/, '');
  if (vendor !== 'bedrock' || plain.startsWith('global.')) return plain;
  // Every region but `global` has one price, which we list under the id with no region.
  return unwrapBedrockId(plain.replace(/^regional\./, '')).replace(/^titan-/, 'amazon.$&');
}

function textsOf(rule: MatchRule): string[] {
  if ('or' in rule) return rule.or.flatMap(textsOf);
  if ('and' in rule) return rule.and.flatMap(textsOf);
  return 'regex' in rule ? [] : Object.values(rule).map((text) => text.toLowerCase());
}

/** A downloaded expression is never run. Beside a text it only narrows, and alone it names no id. */
function accepts(rule: MatchRule, id: string): boolean {
  if ('or' in rule) return rule.or.some((part) => accepts(part, id));
  if ('and' in rule) return rule.and.every((part) => 'regex' in part || accepts(part, id));
  if ('equals' in rule) return id === rule.equals.toLowerCase();
  if ('starts_with' in rule) return id.startsWith(rule.starts_with.toLowerCase());
  if ('ends_with' in rule) return id.endsWith(rule.ends_with.toLowerCase());
  return 'contains' in rule && id.includes(rule.contains.toLowerCase());
}
