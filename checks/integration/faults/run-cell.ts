import { AssertionError } from 'node:assert';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createRig, type Rig } from '@agentrig/all';
import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import type { Agent, Fault } from './fault.js';
import type { Refund, Stack } from './stack.js';

/** Far longer than any handled fault takes. */
const CELL_LIMIT_MS = 30_000;

export type Verdict =
  | { readonly handled: true }
  | { readonly handled: false; readonly because: string; readonly result?: unknown };

/** Runs one stack's agent into one fault, on a server of its own. */
export async function runCell(stack: Stack, fault: Fault, withRig: boolean): Promise<Verdict> {
  const model = scriptedModel(fault.script);
  const requestTimesMs: number[] = [];
  const refunds: Refund[] = [];
  const folder = await mkdtemp(join(tmpdir(), 'agentrig-faults-'));
  const server = await serve((request) => {
    requestTimesMs.push(performance.now());
    return model(request);
  });
  const refund = async (args: Refund): Promise<unknown> => {
    refunds.push(args);
    return fault.refund ? fault.refund() : { refunded: true };
  };
  const build = (rig?: Rig): (() => Promise<unknown>) =>
    stack({ baseURL: `${server.url}/v1`, rig, mode: fault.mode ?? 'text', refund });
  const agent = withRig ? riggedAgent(build, fault, folder) : { run: build(), replay: build() };

  const limit = new AbortController();
  try {
    const [result] = await Promise.race([
      Promise.allSettled([fault.scenario ? fault.scenario(agent) : agent.run()]),
      setTimeout(CELL_LIMIT_MS, [], { signal: limit.signal }),
    ]);
    if (!result) return { handled: false, because: 'does not end' };
    return judge(
      () => fault.check({ result, requests: model.requests, requestTimesMs, refunds }),
      result,
    );
  } finally {
    limit.abort();
    await server.close();
    await rm(folder, { recursive: true, force: true });
  }
}

function riggedAgent(
  build: (rig: Rig) => () => Promise<unknown>,
  fault: Fault,
  folder: string,
): Agent {
  const newRig = (): Rig =>
    createRig({
      ...fault.rig,
      retry: { maxAttempts: 3, deadlineMs: 60_000, ...fault.rig?.retry },
      gate: {
        tools: { refund: { once: (args) => args.orderId, ...fault.rig?.gate?.tools?.refund } },
      },
      trace: folder,
      record: true,
    });
  const rig = newRig();
  const agent = build(rig);
  let runs = 0;
  return {
    run: () => rig.run({ id: `run-${++runs}` }, agent),
    replay() {
      const fresh = newRig();
      return fresh.replay(join(folder, `run-${runs}.jsonl`), build(fresh));
    },
  };
}

function judge(check: () => void, result: unknown): Verdict {
  try {
    check();
    return { handled: true };
  } catch (error) {
    if (!(error instanceof AssertionError)) throw error;
    return { handled: false, because: error.message.split('\n', 1).join(''), result };
  }
}
