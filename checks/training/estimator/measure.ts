// Prints the estimator's error beside tokenx's. Usage: measure.ts FOLDER [--all]
import '@agentrig/internal/testing/network-guard';
import { parseArgs } from 'node:util';
import { estimateTokens } from '@agentrig/cost';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { estimateTokenCount } from 'tokenx';
import { measuredTexts } from './measured-texts.js';
import { sample } from './read-texts.js';

const SAMPLES = 20;
const SAMPLE_LENGTH = 2000;
const TOLERANCE = 20;

/** Signed errors on one sample, in percent of the true count. */
interface Errors {
  readonly ours: number;
  readonly tokenx: number;
}

const { values, positionals } = parseArgs({
  options: { all: { type: 'boolean' } },
  allowPositionals: true,
});
const [folder] = positionals;
if (!folder) throw new Error('Give the folder that download.sh filled.');

console.log(
  '| Text | Samples | Mean error | Worst | Within 20% | tokenx: mean | Worst | Within 20% |',
);
console.log('|---|--:|--:|--:|--:|--:|--:|--:|');
const everything: Errors[] = [];
for (const [source, passages] of Object.entries(measuredTexts(folder))) {
  const kinds = [...passages]
    .map(([kind, texts]) => ({ kind, errors: sample(texts, SAMPLES, SAMPLE_LENGTH).map(errorsOn) }))
    .filter(({ errors }) => errors.length > 0);
  const ofSource = kinds.flatMap(({ errors }) => errors);
  everything.push(...ofSource);
  printRow(`${source} (${kinds.length})`, ofSource);
  for (const { kind, errors } of kinds) {
    if (values.all || errors.some(({ ours }) => Math.abs(ours) > TOLERANCE))
      printRow(`… ${kind}`, errors);
  }
}
printRow('All', everything);

function errorsOn(text: string): Errors {
  const truth = countTokens(text, { disallowedSpecial: new Set() });
  const error = (estimate: number): number => (100 * (estimate - truth)) / truth;
  return { ours: error(estimateTokens(text)), tokenx: error(estimateTokenCount(text)) };
}

function printRow(name: string, errors: readonly Errors[]): void {
  const ours = summarize(errors.map(({ ours }) => ours));
  const theirs = summarize(errors.map(({ tokenx }) => tokenx));
  console.log(`| ${[name, errors.length, ...ours, ...theirs].join(' | ')} |`);
}

function summarize(errors: readonly number[]): string[] {
  const mean = errors.reduce((sum, error) => sum + Math.abs(error), 0) / errors.length;
  const worst = errors.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  const within = errors.filter((error) => Math.abs(error) <= TOLERANCE).length;
  return [`${mean.toFixed(1)}%`, `${worst > 0 ? '+' : ''}${worst.toFixed(0)}%`, String(within)];
}
