import assert from 'node:assert/strict';
import { priceUsage } from '@agentrig/cost';
import type { Usage } from '@agentrig/providers';
import { type Scorer, scoreEach } from '../scorer.js';

interface Case {
  readonly id: string;
  readonly model: string;
  readonly provider?: string;
  readonly usage: Usage;
  readonly expect: { readonly usd: number } | { readonly unknown: true };
}

/** The day for which the corpus was computed. */
const AT = new Date('2026-12-25T12:00:00Z');
const RELATIVE_TOLERANCE = 1e-9;

export const score: Scorer<Case> = async (cases) => [await scoreEach(cases, check)];

function check({ model, provider, usage, expect }: Case): void {
  const price = (): number => priceUsage(model, usage, { vendor: provider, at: AT });
  if ('unknown' in expect) {
    assert.throws(price, { code: 'AGENTRIG_UNKNOWN_MODEL' });
    return;
  }
  const usd = price();
  const isClose = Math.abs(usd - expect.usd) <= expect.usd * RELATIVE_TOLERANCE;
  assert.ok(isClose, `${model} came to $${usd}, not $${expect.usd}`);
}
