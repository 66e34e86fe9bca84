// The application under test. Each attempt makes all of it anew, as a new process would.
import {
  Budget,
  BudgetExceededError,
  createRig,
  type Rig,
  type RigRun,
  type RigState,
  RunBusyError,
  RunPausedError,
} from '@agentrig/all';
import type { BaseCheckpointSaver } from '@langchain/langgraph';
import OpenAI from 'openai';
import { MODEL, PROMPT, refundSchema, type Stack, type StackName } from '../faults/stack.js';
import { openRoute, sendAcross, stateAcross } from './connections.js';
import type { Lifeline } from './lifeline.js';
import { receiptOf, type Send, type Service, SURPLUS, TOOLS } from './world.js';

export const RUN_ID = 'ticket';

/** Enough for the three replies, and for one more call that a crash leaves reserved. */
export const BUDGET_USD = 0.0025;

/** What to attempt. It can be sent to another process. */
export interface Job {
  readonly stack: StackName;
  readonly mode: 'text' | 'stream';
  /** Each trial has its own, so that many can share a database. */
  readonly tenant: string;
  readonly via: 'run' | 'recover';
}

export interface Surroundings {
  readonly stack: Stack;
  readonly lifeline: Lifeline;
  readonly state: RigState;
  readonly send: Send;
  readonly onceLeaseMs: number;
  readonly thread?: Thread | undefined;
}

/** Where a LangGraph stack keeps its state. */
export interface Thread {
  readonly checkpointer: BaseCheckpointSaver;
  /** A run may crash before its graph's first checkpoint. */
  exists(): Promise<boolean>;
}

/** `idle` means that `recover` did not finish the run, and `stopped` that the sweep ended the attempt. */
export type Ending =
  | { readonly type: 'answered'; readonly answer: unknown }
  | { readonly type: 'failed'; readonly error: string }
  | { readonly type: 'paused' | 'busy' | 'idle' | 'stopped' };

export function tenantBudget({ budgets }: RigState, tenant: string): Budget {
  return new Budget({ limitUsd: 1, key: tenant, store: budgets });
}

export async function attempt(job: Job, surroundings: Surroundings): Promise<Ending> {
  const { stack, lifeline, thread, onceLeaseMs } = surroundings;
  const state = stateAcross(lifeline, surroundings.state);
  const send = sendAcross(lifeline, surroundings.send);
  const route = openRoute(send);
  const { baseURL } = route;

  const ask = async (path: string) => (await (await send(path, '')).json()) as number;
  const act = (service: Service) => ask(`/effects/${service}`);
  const tools = TOOLS.map((name) => ({
    name,
    description: `The ${name} service.`,
    schema: refundSchema,
    execute: () => act(name).then(() => receiptOf(name)),
  }));
  const rig = createRig({
    state,
    strict: true,
    budgets: [tenantBudget(state, job.tenant)],
    retry: { maxAttempts: 2, baseDelayMs: 1 },
    gate: {
      onceLeaseMs,
      tools: {
        lookup: { idempotent: true },
        refund: {
          once: (args) => args.orderId,
          reconcile: async () =>
            (await ask('/records/refund')) > 0
              ? { happened: true, result: receiptOf('refund') }
              : { happened: false },
        },
        voucher: { once: (args) => args.orderId },
        escalate: { needsApproval: true },
      },
    },
    onEvent() {},
  });

  let ending: Ending = { type: 'idle' };
  async function work(run: RigRun): Promise<void> {
    const ticket = await run.step('ticket', () => act('ticket'));
    const answer = await stack({
      baseURL,
      rig,
      mode: job.mode,
      prompt: `Ticket ${ticket}. ${run.input}`,
      fallback: { client: 'openai', id: 'gpt-4.1-nano' },
      tools: tools.filter(({ name }) => name !== 'refund'),
      refund: () => act('refund').then(() => receiptOf('refund')),
      thread: thread && { ...thread, isResumed: run.isResumed && (await thread.exists()) },
    })();
    await askForSurplus(rig, baseURL);
    ending = { type: 'answered', answer };
  }

  try {
    const options = { id: RUN_ID, tenant: job.tenant, input: PROMPT, budgetUsd: BUDGET_USD };
    if (job.via === 'run') await rig.run({ ...options, durable: true }, work);
    else await rig.runs.recover(work);
    return ending;
  } catch (error) {
    if (RunPausedError.find(error)) return { type: 'paused' };
    return RunBusyError.find(error)
      ? { type: 'busy' }
      : { type: 'failed', error: `it throws ${error}` };
  } finally {
    route.close();
  }
}

/** If the run's budget lets this through, the provider's bill goes over it. */
async function askForSurplus({ fetch }: Rig, baseURL: string): Promise<void> {
  try {
    await new OpenAI({ baseURL, apiKey: 'test', fetch, maxRetries: 0 }).chat.completions.create({
      model: MODEL,
      max_completion_tokens: SURPLUS.outputTokens,
      messages: [{ role: 'user', content: SURPLUS.prompt }],
    });
  } catch (error) {
    if (!BudgetExceededError.find(error)) throw error;
  }
}
