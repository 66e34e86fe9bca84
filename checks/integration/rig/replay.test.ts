import { join } from 'node:path';
import {
  createRig,
  memorySink,
  ReplayDivergenceError,
  ToolLoopError,
  TraceFileError,
  UnguardedToolError,
} from '@agentrig/all';
import { rigTools } from '@agentrig/all/ai-sdk';
import { scriptedModel } from '@agentrig/all/testing';
import { jsonSchema } from 'ai';
import { expect, test, vi } from 'vitest';
import {
  ask,
  ORDER,
  REFUND_CALL,
  refundModel,
  runAgent,
  temporaryFolder,
} from './agent.test-support.js';

function rigWith(options, execute = () => 'refunded') {
  const rig = createRig(options);
  rig.gate.registerTool({ name: 'refund', schema: ORDER, execute });
  return rig;
}

async function record(work, options = {}) {
  const sink = memorySink();
  const rig = rigWith({ fetch: refundModel(), trace: sink, record: true, ...options });
  await rig.run(() => work(rig)).catch(() => {});
  return sink.lines;
}

/** A rig that fails the test's assertions if anything live is touched. */
function offlineRig(options = {}) {
  const live = vi.fn();
  const store = {
    circuits: new Proxy({}, { get: live }),
    repeats: new Proxy({}, { get: live }),
    once: new Proxy({}, { get: live }),
  };
  const rig = rigWith(
    { fetch: live, budgetUsd: 0, trace: { write: live }, gate: { store }, ...options },
    live,
  );
  return { rig, live };
}

test('gives the same answer with no request, tool, store, budget or trace', async () => {
  const lines = await record(runAgent);
  const { rig, live } = offlineRig();
  expect(await rig.replay(lines, () => runAgent(rig))).toBe('Done.');
  expect(live).not.toHaveBeenCalled();
  expect(rig.cost.totalCostUsd).toBe(0);
});

test("follows recorded retries without waiting out the server's hint", async () => {
  const fetch = scriptedModel([{ status: 429, headers: { 'retry-after': '3600' } }, 'Done.']);
  const retry = { maxRetryAfterMs: 4_000_000 };
  const lines = await record(runAgent, { fetch, retry: { ...retry, sleep: () => {} } });
  const { rig } = offlineRig({ retry });
  expect(await rig.replay(lines, () => runAgent(rig))).toBe('Done.');
});

test('names the first difference, even if the program swallows the error', async () => {
  const lines = await record(runAgent);
  const { rig, live } = offlineRig();
  const error = await rig
    .replay(lines, () => runAgent(rig, 'Refund B2.').catch(() => 'fine'))
    .catch((e) => e);
  expect(ReplayDivergenceError.find(error)).toMatchObject({
    recorded: 'Refund A1.',
    actual: 'Refund B2.',
  });
  expect(live).not.toHaveBeenCalled();
});

test('rejects a program that stops short of the recording', async () => {
  const lines = await record(runAgent);
  await expect(offlineRig().rig.replay(lines, () => {})).rejects.toMatchObject({
    reason: 'missing_call',
  });
});

test('holds for a rig.run inside it, and for an agent built on another rig', async () => {
  const lines = await record(runAgent);
  const { rig, live } = offlineRig();
  expect(await createRig().replay(lines, () => rig.run({ id: 'inner' }, () => runAgent(rig)))).toBe(
    'Done.',
  );
  expect(live).not.toHaveBeenCalled();
});

test('ends as the recorded run did when that one looped', async () => {
  const lines = await record(runAgent, {
    fetch: scriptedModel(() => ({ toolCalls: [REFUND_CALL] })),
  });
  const { rig } = offlineRig();
  await expect(rig.replay(lines, () => runAgent(rig))).rejects.toThrow(ToolLoopError);
});

test('serves calls that are made after the callback has returned', async () => {
  const startLater = (rig) => ({
    answer: new Promise((resolve) => setTimeout(() => resolve(runAgent(rig)))),
  });
  const sink = memorySink();
  const recorder = rigWith({ fetch: refundModel(), trace: sink, record: true });
  await (await recorder.run(() => startLater(recorder))).answer;

  const { rig, live } = offlineRig();
  expect(await (await rig.replay(sink.lines, () => startLater(rig))).answer).toBe('Done.');
  expect(live).not.toHaveBeenCalled();
});

const callsEmail = () => scriptedModel([{ toolCalls: [{ name: 'email' }] }]);
const offerEmail = (rig) =>
  ask(rig, { tools: [{ type: 'function', function: { name: 'email' } }] });

test('refuses a recording in which a tool bypassed the rig, unless it is allowed', async () => {
  const lines = await record(offerEmail, { fetch: callsEmail() });
  const { rig } = offlineRig();
  const work = vi.fn(() => offerEmail(rig));
  await expect(rig.replay(lines, work)).rejects.toThrow(UnguardedToolError);
  expect(work).not.toHaveBeenCalled();
  await expect(rig.replay(lines, work, { allowTools: ['email'] })).resolves.toBeDefined();
});

test('withholds a call of a tool that was guarded when recorded and is not now', async () => {
  const guarded = (rig) => {
    rigTools(rig, { email: { inputSchema: jsonSchema({}), execute: () => {} } });
    return offerEmail(rig);
  };
  const lines = await record(guarded, { fetch: callsEmail() });
  const { rig } = offlineRig();
  const runTools = vi.fn();
  await expect(rig.replay(lines, () => offerEmail(rig).then(runTools))).rejects.toThrow(
    UnguardedToolError,
  );
  expect(runTools).not.toHaveBeenCalled();
});

test('an inner run has its own id, and its loop ends it alone, as when recorded', async () => {
  const work = (rig) =>
    rig.run({ id: 'inner' }, (run) => runAgent(rig, `Run ${run.id}`)).catch((error) => error.name);
  const lines = await record(work, { fetch: scriptedModel(() => ({ toolCalls: [REFUND_CALL] })) });
  const { rig } = offlineRig();
  expect(await rig.replay(lines, () => work(rig))).toBe('ToolLoopError');
});

test.each([
  [{ allowTool: [] }, 'rig.replay has no option "allowTool"'],
  [{ allowTools: 'email' }, 'allowTools must be a list'],
])('refuses %j', async (options, message) => {
  await expect(createRig().replay([], () => {}, options)).rejects.toThrow(message);
});

test.each([
  ['a missing file', 'ticket-42'],
  ['a folder', ''],
])('refuses %s with a TraceFileError that names it', async (_, name) => {
  const path = join(temporaryFolder(), name);
  const work = vi.fn();
  const error = await createRig().replay(path, work).catch(TraceFileError.find);
  expect(error?.message).toContain(`Cannot read ${path} `);
  expect(work).not.toHaveBeenCalled();
});
