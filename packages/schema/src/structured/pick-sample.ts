import { mustBe } from '@agentrig/internal/invalid-argument';
import { sameJson } from '../json/same-json.js';
import type { Sample } from './draw-sample.js';
import type { StructuredCallOptions } from './types.js';

export function countVotes(sample: Sample, samples: readonly Sample[]): number {
  return samples.filter((other) => sameJson(other.input, sample.input)).length;
}

/** The sample with the highest score, or else the most votes. A tie goes to the earliest. */
export async function pickSample(
  samples: readonly Sample[],
  score: StructuredCallOptions['score'],
): Promise<Sample | undefined> {
  const merits = await Promise.all(
    samples.map(async (sample) => (score ? score(sample.value) : countVotes(sample, samples))),
  );
  for (const merit of merits) {
    if (typeof merit !== 'number' || Number.isNaN(merit)) {
      throw mustBe("score's result", 'a number', merit);
    }
  }
  return samples[merits.indexOf(Math.max(...merits))];
}
