// Sends one request of the live check through a rig, and notes what the rig made of it.

import type { Budget, CostEvent, ModelPrice } from '@agentrig/cost';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  collectStream,
  ProviderReportedError,
  type ResponseReading,
  readResponse,
} from '@agentrig/providers';
import { createRig } from '../../create-rig.js';
import { type Question, requestFor } from './requests.js';
import type { Target } from './targets.js';

export interface Terms {
  readonly budget: Budget;
  /** For one request, with its retry and all of its stream. */
  readonly timeoutMs: number;
  /** Replaces the price table. */
  readonly price: ModelPrice | undefined;
}

type Charge = Extract<CostEvent, { type: 'cost.recorded' }>;

export interface Answer {
  readonly reading: ResponseReading;
  /** The provider's own sum of all tokens, which only some formats have. */
  readonly totalTokens: unknown;
}

export interface Exchange {
  /** Either this or `error` is set. */
  readonly answer?: Answer;
  readonly error?: unknown;
  /** How many requests were sent. */
  readonly attempts: number;
  /** What the last attempt that was counted cost. */
  readonly charge: Charge | undefined;
  /** What all attempts cost. */
  readonly costUsd: number;
}

/** The vendor that a price from the command line is listed under, whichever model answers. */
const OWN_VENDOR = 'own';

export async function exchange(
  target: Target,
  question: Question,
  terms: Terms,
): Promise<Exchange> {
  const vendor = terms.price ? OWN_VENDOR : target.vendor;
  let attempts = 0;
  let charge: Charge | undefined;
  const rig = createRig({
    budgets: [terms.budget],
    prices: terms.price && { [`${OWN_VENDOR}/*`]: terms.price },
    metering: { vendor },
    // With only one attempt allowed, a rejection that would be retried could not show.
    retry: { maxAttempts: 2, deadlineMs: terms.timeoutMs },
    fetch(input, init) {
      attempts++;
      // A redirect would take the key to an address that the user did not choose.
      return fetch(input, { ...init, redirect: 'error' });
    },
    onEvent(event) {
      if (event.type === 'cost.recorded') charge = event;
    },
  });

  const outcome = await rig
    .run(async () => read(target, question, await rig.fetch(...requestFor(target, question))))
    .then(
      (answer) => ({ answer }),
      (error: unknown) => ({ error }),
    );
  await rig.flush();
  return { ...outcome, attempts, charge, costUsd: rig.cost.totalCostUsd };
}

async function read({ format }: Target, { stream }: Question, response: Response): Promise<Answer> {
  // The response carries the very error that the rig classified.
  const failure = ProviderReportedError.find(response);
  if (failure) throw failure;
  const body: unknown = await (stream ? collectStream(format, response) : response.json());
  return {
    reading: readResponse(format, body),
    totalTokens:
      readProperty(readProperty(body, 'usage'), 'total_tokens') ??
      readProperty(readProperty(body, 'usageMetadata'), 'totalTokenCount'),
  };
}
