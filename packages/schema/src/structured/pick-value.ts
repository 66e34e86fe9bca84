import { mustBe } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import { sameJson } from '../json/json-value.js';
import type { ValidSample } from './draw-sample.js';
import type { StructuredCallOptions } from './types.js';

/** The value with the highest score, or else the most votes. A tie goes to the earliest. */
export async function pickValue(
  valid: readonly ValidSample[],
  { bestOf = 1, score, onEvent }: StructuredCallOptions,
): Promise<unknown> {
  const ranking = valid.map(async ({ value, input }) => {
    const votes = valid.filter((other) => sameJson(other.input, input)).length;
    const merit = score ? await score(value) : votes;
    if (typeof merit !== 'number' || Number.isNaN(merit)) {
      throw mustBe("score's result", 'a number', merit);
    }
    return { value, votes, merit };
  });
  const ranked = await Promise.all(ranking);
  const { value, votes } = ranked.reduce((best, next) => (next.merit > best.merit ? next : best));
  if (bestOf > 1)
    emit(onEvent, { type: 'schema.picked', samples: bestOf, valid: valid.length, votes });
  return value;
}
