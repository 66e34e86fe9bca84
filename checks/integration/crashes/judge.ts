// What must hold after any crash. The journal only adds to what counts as finished: whatever the
// world has seen the agent act on is finished too, so a journal that lags cannot excuse itself.
import { isDeepStrictEqual } from 'node:util';
import { BUDGET_USD } from './agent.js';
import type { Crash, Report } from './trial.js';
import {
  ARGUMENTS,
  answerOf,
  countEffects,
  type Happening,
  requestsIn,
  type Service,
  TOOLS,
  TURNS,
  toolOf,
} from './world.js';

const RULES = { ending, effects, requests, answer, waits, spending };

export interface Violation {
  readonly rule: keyof typeof RULES;
  readonly message: string;
}

const NO_CRASH: Crash = { log: [], journaled: [], isVoucherOpen: false };

/** Those with neither `once` nor `idempotent`. */
const PLAIN_TOOLS: readonly Service[] = ['email', 'note', 'escalate'];
const REPEATABLE: readonly Service[] = ['ticket', 'lookup'];

/** More than the reservation of any one of the agent's calls. */
const RESERVATION_USD = 0.0008;
const ROUNDING_USD = 1e-9;

export function judge(report: Report): Violation[] {
  return (Object.keys(RULES) as Violation['rule'][]).flatMap((rule) =>
    [...RULES[rule](report, report.crash ?? NO_CRASH)].map((message) => ({ rule, message })),
  );
}

function* ending({ endings, woken, status }: Report): Iterable<string> {
  for (const each of endings) if (each.type === 'failed') yield each.error;
  if (status !== 'done') yield `the run is ${status}, after ${endings.map(({ type }) => type)}`;
  if (woken && woken.type !== 'busy') yield `the frozen owner ends as ${JSON.stringify(woken)}`;
}

function* effects({ log }: Report, crash: Crash): Iterable<string> {
  for (const service of ['ticket', ...TOOLS] as const) {
    const [count, expected] = [countEffects(log, service), expectedEffects(service, crash)];
    if (count !== expected) yield `${service} has ${count} effects, not ${expected}`;
  }
  const approval = log.findIndex(({ type }) => type === 'approval');
  const unapproved = approval < 0 ? log : log.slice(0, approval);
  if (countEffects(unapproved, 'escalate') > 0) yield 'escalate runs before it is approved';
}

function expectedEffects(service: Service, crash: Crash): number {
  const before = countEffects(crash.log, service);
  if (REPEATABLE.includes(service) && !isFinished(service, crash)) return before + 1;
  return isUnknown(service, crash) ? before : 1;
}

function isFinished(service: Service, { log, journaled }: Crash): boolean {
  if (service === 'ticket') return journaled.includes('step outcome') || requestsIn(log).length > 0;
  const reported = requestsIn(log).flatMap(({ callIds }) => callIds.map(toolOf));
  return journaled.includes(`tool outcome ${service}`) || reported.includes(service);
}

function isUnknown(service: Service, crash: Crash): boolean {
  const hasStarted =
    crash.journaled.includes(`tool start ${service}`) || countEffects(crash.log, service) > 0;
  return PLAIN_TOOLS.includes(service) && hasStarted && !isFinished(service, crash);
}

/** After a turn's reply, only a crash that lost that reply may lead to another request for it. */
function* requests({ log }: Report, crash: Crash): Iterable<string> {
  const finished = finishedTurns(crash);
  const replies = new Map<number, number>();
  for (const [index, happening] of log.entries()) {
    if (index === crash.log.length) replies.delete(finished);
    if (happening.type !== 'request' || happening.turn === undefined) continue;
    const { turn, reply, callIds } = happening;
    if (replies.has(turn)) yield `the finished call of turn ${turn + 1} is sent again`;
    if (reply) replies.set(turn, reply);
    const expected = TURNS.slice(0, turn).flatMap((tools, earlier) =>
      tools.map((tool) => `${tool}_${replies.get(earlier)}`),
    );
    if (!isDeepStrictEqual(callIds.toSorted(), expected.toSorted())) {
      yield `turn ${turn + 1} is sent with the results of ${callIds}, not of ${expected}`;
    }
  }
}

function finishedTurns({ log, journaled }: Crash): number {
  const replies = journaled.filter((name) => name === 'model outcome').length;
  return Math.max(replies, ...log.map(turnsBefore));
}

/** How many replies the agent must have seen for this to happen. */
function turnsBefore(happening: Happening): number {
  if (happening.type === 'request') return happening.turn ?? 0;
  const service = happening.type === 'effect' ? happening.service : 'escalate';
  return TURNS.findIndex((tools: readonly Service[]) => tools.includes(service)) + 1;
}

function* answer({ log, endings }: Report, crash: Crash): Iterable<string> {
  const last = requestsIn(log).findLast(({ turn }) => turn === TURNS.length);
  const results = TOOLS.map((tool) => (isUnknown(tool, crash) ? `${tool}?` : tool));
  const expected = answerOf(last?.reply, countEffects(log, 'ticket'), results);
  for (const each of endings) {
    if (each.type !== 'answered' || each.answer === expected) continue;
    yield `the answer is "${each.answer}", not "${expected}"`;
  }
}

function* waits({ waits }: Report, { isVoucherOpen }: Crash): Iterable<string> {
  const expected = [
    ...(isVoucherOpen ? [{ kind: 'unknown_outcome', toolName: 'voucher', args: ARGUMENTS }] : []),
    { kind: 'approval', toolName: 'escalate', args: ARGUMENTS },
  ];
  if (isDeepStrictEqual(waits, expected)) return;
  yield `it waits for ${JSON.stringify(waits)}, not for ${expected.map(({ kind }) => kind)}`;
}

function* spending({ log, spentUsd, tenantUsd }: Report, crash: Crash): Iterable<string> {
  const billedUsd = requestsIn(log).reduce((sum, request) => sum + request.billedUsd, 0);
  if (billedUsd > BUDGET_USD) yield `$${billedUsd} is billed on a budget of $${BUDGET_USD}`;
  // Only a call that was in flight may count for more than its bill.
  const mostUsd = billedUsd + (crash === NO_CRASH ? 0 : RESERVATION_USD);
  for (const [who, usd] of Object.entries({ run: spentUsd, tenant: tenantUsd })) {
    if (usd > billedUsd - ROUNDING_USD && usd < mostUsd + ROUNDING_USD) continue;
    yield `the ${who} counts $${usd} of a bill of $${billedUsd}`;
  }
}
