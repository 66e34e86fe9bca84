import { AssertionError } from 'node:assert';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createRig, type Rig, type RigEvent } from '@agentrig/all';
import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import type { Agent, Cell, Fault, Received, Trial, Variant } from './fault.js';
import { loadStack, loadTunedStack } from './load-stack.js';
import type { AgentSetup, Refund, StackName } from './stack.js';
import { hasClientsFor } from './stack-clients.js';

/** Far longer than any handled fault takes. */
const CELL_LIMIT_MS = 30_000;
/** The compared cells start all at once. Those whose verdict depends on a timer wait this long. */
const RUSH_MS = 8000;

export type Verdict =
  | { readonly handled: true }
  | { readonly handled: false; readonly because: string; readonly details?: unknown };

/** Runs one stack's agent into a fault and through its control, in each of the fault's modes. */
export async function runCell(
  stack: StackName,
  fault: Fault,
  variant: Variant,
): Promise<Verdict | undefined> {
  if (fault.stacks?.includes(stack) === false) return undefined;
  for (const mode of [fault.mode ?? 'text'].flat()) {
    const cell = { stack, mode };
    const trial = 'setUp' in fault ? fault.setUp(cell) : fault;
    if (!hasClientsFor(stack, trial.agent)) return undefined;
    const trials = trial.control
      ? { fault: trial, control: { ...trial, ...trial.control } }
      : { fault: trial };
    for (const [part, each] of Object.entries(trials)) {
      const verdict = await runTrial(cell, each, variant);
      if (verdict.handled) continue;
      return { ...verdict, details: { row: fault.name, ...cell, part, seen: verdict.details } };
    }
  }
  return { handled: true };
}

/** Each trial has a server of its own. */
async function runTrial(cell: Cell, trial: Trial, variant: Variant): Promise<Verdict> {
  const model = scriptedModel(trial.script);
  const received: Received[] = [];
  const refunds: Refund[] = [];
  const events: RigEvent[] = [];
  const folder = await mkdtemp(join(tmpdir(), 'agentrig-faults-'));
  const server = await serve(async (request) => {
    const [index, timeMs] = [received.length, performance.now()];
    const one = { index, timeMs, request, text: '' };
    received.push(one);
    one.text = await request.clone().text();
    return trial.server ? trial.server(one, () => model(request)) : model(request);
  });
  const refund = async (args: Refund): Promise<unknown> => {
    refunds.push(args);
    return trial.refund ? trial.refund() : { refunded: true };
  };
  const setup = { ...trial.agent, baseURL: `${server.url}/v1`, mode: cell.mode, refund };

  async function buildAgent(): Promise<Agent> {
    if (trial.timedIn?.includes(variant)) await setTimeout(RUSH_MS);
    if (variant === 'tuned') return tunedAgent(cell.stack, setup, trial);
    const stack = trial.build ?? (await loadStack(cell.stack));
    const build = (rig?: Rig): (() => Promise<unknown>) => stack({ ...setup, rig });
    if (variant === 'rigged')
      return riggedAgent(build, () => newRig(trial, folder, events), folder);
    const run = build();
    return { run, retry: run, replay: run };
  }

  const limit = new AbortController();
  try {
    const agent = await buildAgent();
    const [result] = await Promise.race([
      Promise.allSettled([trial.scenario ? trial.scenario(agent) : agent.run()]),
      setTimeout(CELL_LIMIT_MS, [], { signal: limit.signal }),
    ]);
    if (!result) return { handled: false, because: 'does not end' };
    const spentUsd = agent.rig?.cost.totalCostUsd ?? 0;
    const seen = { ...cell, result, requests: model.requests, received, refunds, events, spentUsd };
    return judge(() => {
      trial.check(seen);
      if (variant === 'rigged') trial.checkRig?.(seen);
    }, result);
  } finally {
    limit.abort();
    await server.close();
    await rm(folder, { recursive: true, force: true });
  }
}

function newRig({ rig }: Trial, folder: string, events: RigEvent[]): Rig {
  const tools = rig?.gate?.tools;
  return createRig({
    ...rig,
    retry: { maxAttempts: 3, deadlineMs: 60_000, baseDelayMs: 10, ...rig?.retry },
    gate: {
      ...rig?.gate,
      tools: { ...tools, refund: { once: (args) => args.orderId, ...tools?.refund } },
    },
    trace: folder,
    record: true,
    onEvent: (event) => events.push(event),
  });
}

function riggedAgent(
  build: (rig: Rig) => () => Promise<unknown>,
  newRig: () => Rig,
  folder: string,
): Agent {
  const rig = newRig();
  const agent = build(rig);
  let runs = 0;
  const run = (): Promise<unknown> => rig.run({ id: `run-${++runs}` }, agent);
  return {
    rig,
    run,
    retry: run,
    replay() {
      const fresh = newRig();
      return fresh.replay(join(folder, `run-${runs}.jsonl`), build(fresh));
    },
  };
}

async function tunedAgent(
  name: StackName,
  setup: Omit<AgentSetup, 'rig'>,
  { rig }: Trial,
): Promise<Agent> {
  const stack = await loadTunedStack(name);
  const stallMs = rig?.retry?.stallMs;
  const agent = stack({ ...setup, stallMs, toolTimeoutMs: rig?.gate?.tools?.refund?.timeoutMs });
  let runs = 0;
  const retry = (): Promise<unknown> => agent(`run-${runs}`);
  return { run: () => agent(`run-${++runs}`), retry, replay: retry };
}

function judge(check: () => void, result: PromiseSettledResult<unknown>): Verdict {
  try {
    check();
    return { handled: true };
  } catch (error) {
    if (!(error instanceof AssertionError)) throw error;
    const outcome = result.status === 'fulfilled' ? result.value : String(result.reason);
    const details = `${error.message}\nThe run was ${result.status}: ${JSON.stringify(outcome)?.slice(0, 500)}`;
    return { handled: false, because: error.message.split('\n', 1).join(''), details };
  }
}
