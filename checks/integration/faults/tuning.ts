// What the stacks in `tuned/` share. Each runs without agentrig, in one configuration for all rows.
// It may use any setting, middleware or recipe of its own, fill its hooks with a few lines, save its
// conversation, and check how a reply ended. It may not have a hand-written retry loop, a race
// against a timer, or a table of calls or spending.
import type { AgentSetup } from './stack.js';

export interface TunedSetup extends Pick<AgentSetup, 'baseURL' | 'mode' | 'refund'> {
  /** How long a stream may be silent, in the rows that tell agentrig so. */
  readonly stallMs: number | undefined;
  /** How long the tool may take, in the rows that tell agentrig so. */
  readonly toolTimeoutMs: number | undefined;
}

/** Builds the agent. A run that is retried or replayed has the id that it had before. */
export type TunedStack = (setup: TunedSetup) => (runId: string) => Promise<unknown>;

/** The same three attempts that agentrig has. */
export const MAX_RETRIES = 2;
export const MAX_STEPS = 10;
/** For a whole run. It is short enough to end one before its cell counts as endless. */
export const DEADLINE_MS = 20_000;
/** For a backoff that cannot read the server's wait. It is the AI SDK's default. */
export const FIRST_DELAY_MS = 2000;

/** A stack that cannot correct a structured answer can take it through this tool, and correct that. */
export const RECEIPT_TOOL = { name: 'receipt', description: 'Gives the final answer.' } as const;

/** Throws unless the model itself ended its reply. */
export function requireWhole(finishReason: unknown): void {
  if (finishReason === 'stop' || finishReason === 'tool_calls') return;
  throw new Error(`The reply is not whole. Its finish reason is ${finishReason}.`);
}

/** Stands in for the database where an application saves each run's conversation. */
export function savedByRun<Saved>(create: () => Saved): (runId: string) => Saved {
  const saved = new Map<string, Saved>();
  return (runId) => {
    const one = saved.get(runId) ?? create();
    saved.set(runId, one);
    return one;
  };
}
