import { AgenticGate, type GateEvent, type GateStore } from '@agentrig/gate';
import { withGateHooks } from '@agentrig/gate/internal';
import { sqliteGateStore } from '@agentrig/gate/sql';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { describeEachStore } from '../store/stores.test-support.js';

function gateWith(execute: () => unknown, store?: GateStore) {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const events: GateEvent[] = [];
  const gate = new AgenticGate(
    withGateHooks(
      { store, onEvent: (event) => events.push(event) },
      {
        currentRunId: () => 'ticket-42',
        onTool() {},
        aroundCall: (_, caller, next) => next(caller),
      },
    ),
  );
  gate.registerTool({ name: 'refund', schema: { type: 'object' }, once: () => 'A1', execute });
  const unknown = () => events.filter(({ type }) => type === 'gate.outcome_unknown');
  return { gate, warn, unknown };
}

const hangUp = () => Promise.reject(new Error('socket hang up'));

function keepsRunAndError(createStore: () => GateStore): void {
  test("an unresolved call has its run and error, if the store's records can hold them", async (context) => {
    const { gate } = gateWith(hangUp, createStore());
    await gate.interceptAndExecute('refund', {});

    const [call] = await gate.listUnresolved();
    const notes =
      context.task.suite?.name === 'custom' ? {} : { runId: 'ticket-42', error: 'socket hang up' };
    expect(call).toMatchObject({ toolName: 'refund', key: 'A1', ...notes });
  });
}

describeEachStore(keepsRunAndError);
describe.skipIf(!process.getBuiltinModule('node:sqlite'))('sqlite', () =>
  keepsRunAndError(() => sqliteGateStore(':memory:')),
);

test('each call sends an event, and a listener does not hide the one warning', async () => {
  const { gate, warn, unknown } = gateWith(hangUp);
  const call = () => gate.interceptAndExecute('refund', {}, { tenant: 'acme' });
  await Promise.all([call(), call()]);
  await call();

  const about = { toolName: 'refund', tenant: 'acme' };
  expect(unknown()).toMatchObject([
    { ...about, reason: 'unfinished' },
    { ...about, reason: 'earlier_call' },
    { ...about, reason: 'earlier_call' },
  ]);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/'refund'.*resolveOnce/)]]);
});

test('an abort while the tool runs is reported, although the call has no result', async () => {
  const controller = new AbortController();
  const { gate, unknown } = gateWith(() => {
    controller.abort(new Error('The user left.'));
    return new Promise(() => {});
  });

  const { signal } = controller;
  await expect(gate.interceptAndExecute('refund', {}, { signal })).rejects.toThrow('user left');
  expect(unknown()).toMatchObject([{ reason: 'unfinished' }]);
  expect(await gate.listUnresolved()).toMatchObject([{ error: 'The user left.' }]);
});
