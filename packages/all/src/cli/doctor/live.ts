// Runs the live check, and lays out what it found.

import { formatUsd } from '@agentrig/internal/format-usd';
import { exchange, type Terms } from './exchange.js';
import { ASPECTS, type Aspect, type Judgment, PROBES } from './probes.js';
import type { Target } from './targets.js';

/** An aspect is `undefined` if there was nothing to judge. */
interface LiveCheck extends Readonly<Record<Aspect, boolean | undefined>> {
  readonly name: string;
  readonly ok: boolean;
  readonly skipped: boolean;
  readonly costUsd: number;
  readonly detail: string;
}

interface ProviderReport {
  readonly name: string;
  /** The rest of an address may hold a key. */
  readonly origin: string;
  readonly model: string;
  readonly checks: readonly LiveCheck[];
}

export interface LiveReport {
  readonly ok: boolean;
  readonly budgetUsd: number;
  readonly spentUsd: number;
  readonly providers: readonly ProviderReport[];
}

export async function checkLive(targets: readonly Target[], terms: Terms): Promise<LiveReport> {
  const providers = await Promise.all(targets.map((target) => checkTarget(target, terms)));
  const { spentUsd } = await terms.budget.status();
  const ok = providers.every(({ checks }) => checks.every((check) => check.ok || check.skipped));
  return { ok, budgetUsd: terms.budget.limitUsd, spentUsd, providers };
}

async function checkTarget(target: Target, terms: Terms): Promise<ProviderReport> {
  const checks: LiveCheck[] = [];
  for (const { name, question, judge } of PROBES) {
    // A wrong key or a dead server would only fail in the same way three more times.
    if (checks[0] && checks[0].read === undefined) {
      const summary = 'Not sent, since the first call got no answer.';
      checks.push(toCheck(name, { summary, skipped: true }, 0));
    } else {
      const result = await exchange(target, question, terms);
      checks.push(toCheck(name, judge(result, target), result.costUsd));
    }
  }
  return { name: target.name, origin: target.baseUrl.origin, model: target.model, checks };
}

function toCheck(name: string, { faults, summary, skipped }: Judgment, costUsd: number): LiveCheck {
  const found = ASPECTS.flatMap((aspect) => faults?.[aspect] ?? []);
  return {
    name,
    ok: faults !== undefined && found.length === 0,
    read: faults && !faults.read,
    priced: faults && !faults.priced,
    classified: faults && !faults.classified,
    skipped: skipped ?? false,
    costUsd,
    detail: [...found, summary].join(' '),
  };
}

export function describeLive({ providers, spentUsd, budgetUsd }: LiveReport): string[] {
  return [
    ...providers.flatMap(({ name, model, origin, checks }) => [
      '',
      `${name}: ${model} at ${origin}`,
      ...checks.map(describeCheck),
    ]),
    '',
    `Spent ${formatUsd(spentUsd)} of a budget of ${formatUsd(budgetUsd)}, by agentrig's own count.`,
  ];
}

function describeCheck(check: LiveCheck): string {
  const { name, ok, read, skipped, detail } = check;
  if (read === undefined) return `${skipped ? 'skip' : 'FAIL'} ${name}: ${detail}`;
  const verdicts = ASPECTS.map((aspect) => (check[aspect] ? aspect : `NOT ${aspect}`));
  return `${ok ? 'ok  ' : 'FAIL'} ${name}: ${verdicts.join(', ')}. ${detail}`;
}
