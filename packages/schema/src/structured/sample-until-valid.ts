import { isControlFlow, readProperty } from '@agentrig/internal/unknown-values';
import {
  type Conversation,
  drawSample,
  type RejectedSample,
  type Sampling,
  type ValidSample,
} from './draw-sample.js';
import { StructuredOutputError, toAttempt } from './structured-output-error.js';
import type { StructuredAttempt } from './types.js';

/** The outcomes of requests made together, in the order in which they were started. */
interface Round<Message> {
  readonly valid: ValidSample[];
  readonly rejected: RejectedSample<Message>[];
  /** What the model calls threw. */
  readonly thrown: unknown[];
}

/** Samples go in rounds, so that no request is paid for once there is a valid value. */
export async function sampleUntilValid<Message>(
  sampling: Sampling<Message>,
  messages: readonly Message[],
): Promise<{ valid: ValidSample[]; requests: number }> {
  const { maxAttempts = 3, bestOf = 1, pick } = sampling.options;
  const failures: StructuredAttempt[] = [];
  let open: Conversation<Message>[] = Array.from({ length: bestOf }, (_, index) => ({
    sample: index + 1,
    messages,
  }));
  let requests = 0;
  for (let attempt = 1; ; attempt++) {
    requests += open.length;
    const draws = open.map((conversation) => drawSample(sampling, conversation, attempt));
    const { valid, rejected, thrown } = await gather(draws, pick === 'first-valid');
    if (valid.length > 0) return { valid, requests };
    const last = rejected.at(-1);
    if (!last || thrown.length > 0) throw thrown[0];
    failures.push(...rejected.map(({ text, error }) => toAttempt(text, error)));
    open = rejected.filter(({ error }) => error.reason !== 'refused').map(({ next }) => next);
    if (attempt === maxAttempts || open.length === 0) {
      throw new StructuredOutputError(failures, last.error);
    }
  }
}

/** Waits for all the draws, or for the first valid one. One that throws does not sink the others. */
function gather<Message>(
  draws: readonly Promise<ValidSample | RejectedSample<Message>>[],
  stopsAtFirst: boolean,
): Promise<Round<Message>> {
  return new Promise((resolve, reject) => {
    const { valid, rejected, thrown }: Round<Message> = { valid: [], rejected: [], thrown: [] };
    // `flat` closes the gaps that the other outcomes leave.
    const finish = (): void => resolve({ valid: valid.flat(), rejected: rejected.flat(), thrown });
    const settled = draws.map(async (draw, index) => {
      try {
        const outcome = await draw;
        if (outcome.success) valid[index] = outcome;
        else rejected[index] = outcome;
        if (outcome.success && stopsAtFirst) finish();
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
