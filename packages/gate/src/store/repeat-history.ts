// The loop guard's rules for one call in one scope, as plain functions. The memory and SQL stores
// use them, and the Redis scripts follow them.
//
// A scope makes progress when a tool runs and gives a result that is new for its call. The scope
// keeps the token of the latest such call, and a history whose tokens differ from it starts again.

import type { RepeatStore } from './gate-store.js';

/** A call that cycles through up to this many results is known to bring nothing new. */
export const REMEMBERED_RESULTS = 8;

/** More than the equal calls that one turn of a durable run could end before it crashes. */
export const REMEMBERED_TOKENS = 16;

export interface History {
  /** The tokens of calls that have not ended. They count, or parallel calls would all pass. */
  readonly running: readonly string[];
  /** The tokens of a durable run's latest calls that were counted, and must not be again. */
  readonly counted?: readonly string[] | undefined;
  /** How many results in a row had `digest`. */
  readonly results: number;
  readonly digest?: string | undefined;
  /** The digests of the results that came before `digest`, latest last. */
  readonly earlier?: readonly string[] | undefined;
  readonly refusedTurns: number;
  readonly lastRefusedTurn?: string | undefined;
  /** The scope's progress when this call last began. */
  readonly seenProgress?: string | undefined;
  /** The latest progress that this call made itself, which is no reason to let it run again. */
  readonly ownProgress?: string | undefined;
}

export const NO_HISTORY: History = { running: [], results: 0, refusedTurns: 0 };

const NO_COUNTS = { results: 0, refusedTurns: 0, lastRefusedTurn: undefined };

/** The history after a `begin`, and that verb's answer. It is the same object if nothing changed. */
export function afterBegin(
  before: History,
  { token, turn, maxRepeats }: Parameters<RepeatStore['begin']>[1],
  progress: string | undefined,
): { readonly history: History; readonly answer: number } {
  if (before.running.includes(token) || before.counted?.includes(token)) {
    return { history: before, answer: 0 };
  }
  const history = withProgress(before, progress);
  const { running, results, refusedTurns } = history;
  if (running.length + results < maxRepeats) {
    return { history: { ...history, running: [...running, token] }, answer: 0 };
  }
  if (turn === history.lastRefusedTurn) return { history, answer: refusedTurns };
  const answer = refusedTurns + 1;
  return { history: { ...history, refusedTurns: answer, lastRefusedTurn: turn }, answer };
}

function withProgress(history: History, progress: string | undefined): History {
  if (progress === undefined || progress === history.seenProgress) return history;
  return { ...history, ...(progress !== history.ownProgress && NO_COUNTS), seenProgress: progress };
}

/** The history after a running call has ended. Its `ownProgress` is `token` if the result is new. */
export function afterEnd(
  before: History,
  token: string,
  digest: string | undefined,
  hasRun: boolean,
  isDurable = false,
): History {
  const ended = { ...before, running: before.running.filter((other) => other !== token) };
  if (digest === undefined) return ended;
  const history = isDurable
    ? { ...ended, counted: [...(before.counted ?? []), token].slice(-REMEMBERED_TOKENS) }
    : ended;
  if (digest === before.digest) return { ...history, results: history.results + 1 };

  const known = [
    ...(before.earlier ?? []),
    ...(before.digest === undefined ? [] : [before.digest]),
  ];
  return {
    ...history,
    ...(before.digest !== undefined && NO_COUNTS),
    ...(hasRun && !known.includes(digest) && { ownProgress: token }),
    results: 1,
    digest,
    earlier: known.slice(-REMEMBERED_RESULTS),
  };
}
