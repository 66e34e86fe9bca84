import { mustBe } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { Fields } from '../fields.js';
import { formatsOf, type Provider } from '../formats/formats.js';
import type { Usage } from '../types.js';
import { formatOfResponse } from './any-format.js';
import { count, toUsage } from './counts.js';
import { countsIn, formatOfUsage, usageIn } from './find-usage.js';
import { wrongShape } from './response-shape-error.js';

/**
 * Returns token counts that mean the same for every provider, or `undefined` if none were reported.
 * It takes a whole response, its usage object or a `Usage`.
 *
 * Pass the whole response to count the web searches of OpenAI and Gemini, which are reported
 * outside the usage object. Anthropic's compaction and advisor passes are added to the totals, even
 * if another model ran them.
 *
 * @example
 * normalizeUsage('anthropic', { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 5 });
 * // { inputTokens: 100, outputTokens: 5, cacheReadTokens: 90 }
 */
export function normalizeUsage(provider: Provider, responseOrUsage: unknown): Usage | undefined {
  const formats = formatsOf(provider);
  if (responseOrUsage == null) return undefined;
  if (!isRecord(responseOrUsage) || responseOrUsage.then || responseOrUsage.json) {
    throw wrongShape(provider, 'usage', responseOrUsage);
  }
  const owner = formatOfResponse(responseOrUsage);
  if (owner && !formats.includes(owner)) throw wrongShape(provider, 'response', responseOrUsage);

  const counts = countsIn(responseOrUsage);
  if (owner) return usageIn(owner, responseOrUsage);
  if (isNormalized(counts)) return checkNormalized(counts);
  const format = formatOfUsage(counts, formats);
  if (format) return usageIn(format, responseOrUsage);
  if (formatOfUsage(counts)) throw wrongShape(provider, 'usage', counts);
  return undefined;
}

/** Bedrock's totals have our names but leave the cache out, so only its cache keys tell them apart. */
function isNormalized(counts: Fields): boolean {
  return (
    (counts.inputTokens ?? counts.outputTokens) != null &&
    (counts.cacheReadInputTokens ?? counts.cacheWriteInputTokens) == null
  );
}

function checkNormalized(counts: Fields): Usage | undefined {
  const usage: Partial<Usage> = {};
  for (const key of [
    'inputTokens',
    'outputTokens',
    'cacheReadTokens',
    'cacheWriteTokens',
    'cacheWrite1hTokens',
    'reasoningTokens',
    'writtenFor12h',
    'audioInput',
    'reusedAudioInput',
    'audioOutput',
    'imageInput',
    'imageOutput',
    'searches',
    'images',
    'characters',
    'seconds',
  ] as const) {
    usage[key] = count(counts[key]);
    if (Number.isNaN(usage[key])) throw mustBe(key, 'a number of at least 0', counts[key]);
  }
  return toUsage(usage);
}
