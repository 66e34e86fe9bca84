import { isControlFlow } from '@agentrig/internal/is-control-flow';
import { readProperty } from '@agentrig/internal/read-property';
import { JsonParseError } from '../json/json-parse-error.js';
import type { Sample } from './draw-sample.js';

export interface Gathered {
  /** In the order in which they were started. */
  readonly valid: Sample[];
  readonly refusals: JsonParseError[];
  /** What the model calls threw. */
  readonly thrown: unknown[];
}

/** Waits for all the samples, or for the first valid one. One that fails does not sink the others. */
export function gatherSamples(
  draws: readonly Promise<Sample | JsonParseError>[],
  stopsAtFirst: boolean,
): Promise<Gathered> {
  return new Promise((resolve, reject) => {
    const slots: Sample[] = [];
    const refusals: JsonParseError[] = [];
    const thrown: unknown[] = [];
    const finish = (): void => resolve({ valid: slots.flat(), refusals, thrown });
    const settled = draws.map(async (draw, index) => {
      try {
        const outcome = await draw;
        if (outcome instanceof JsonParseError) refusals.push(outcome);
        else slots[index] = outcome;
        if (stopsAtFirst && slots.length > 0) finish();
      } catch (error) {
        if (endsTheCall(error)) reject(error);
        thrown.push(error);
      }
    });
    Promise.all(settled).then(finish, reject);
  });
}

function endsTheCall(error: unknown): boolean {
  return (
    isControlFlow(error) ||
    readProperty(error, 'name') === 'AbortError' ||
    readProperty(error, 'code') === 'AGENTRIG_INVALID_ARGUMENT'
  );
}
