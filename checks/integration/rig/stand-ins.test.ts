import { createRig, memorySink, type Rig, type RigOptions, standIns } from '@agentrig/all';
import { scriptedModel } from '@agentrig/all/testing';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { newWorld, say, TICKET } from '../durable/world.test-support.js';
import { runAgent } from './agent.test-support.js';

const key = 'a key for the tests';
const EMAIL = 'ann.lee@acme.com';
const FRIEND = 'bob.ray@acme.com';

/** One tool has a zod schema, and the other is checked by ajv. */
function rigWith(options: RigOptions): Rig {
  const rig = createRig(options);
  rig.gate.registerTool({
    name: 'lookup',
    schema: z.object({ email: z.email() }),
    execute: () => ({ friend: FRIEND, phone: '4155552671', card: 4242424242424242 }),
  });
  rig.gate.registerTool({
    name: 'invite',
    schema: { type: 'object', properties: { to: { type: 'string', format: 'email' } } },
    execute: () => Promise.reject(new Error(`${FRIEND} has bounced`)),
  });
  return rig;
}

async function record(redact: RigOptions['redact']) {
  const sink = memorySink();
  const fetch = scriptedModel([
    { toolCalls: [{ name: 'lookup', arguments: { email: EMAIL } }] },
    { toolCalls: [{ name: 'invite', arguments: { to: FRIEND } }] },
    `Call 4155552671 about ${FRIEND}.`,
  ]);
  const rig = rigWith({ fetch, trace: sink, record: true, redact });
  const answer = await rig.run({ input: EMAIL }, () => runAgent(rig, `I am ${EMAIL}.`));
  return { answer, lines: sink.lines };
}

test('a run sees the real values, and its recording replays without them', async () => {
  const redact = standIns({ key });
  const { answer, lines } = await record(redact);
  expect(answer).toBe(`Call 4155552671 about ${FRIEND}.`);
  expect(JSON.stringify(lines)).not.toMatch(/acme|ann\.lee|bob\.ray|4155552671|42424242/);

  const onWarning = vi.fn();
  for (const [options, isReal] of [
    [{ redact }, true],
    [{ redact }, false],
    [{}, false],
  ] as const) {
    const rig = rigWith(options);
    const replayed = await rig.replay(
      lines,
      ({ input }) => runAgent(rig, `I am ${isReal ? EMAIL : input}.`),
      { onWarning, policies: 'live' },
    );
    expect(replayed).toMatch(/^Call 10\d{8} about [a-z]{16}@stand-in\.example\.$/);
  }
  expect(onWarning).not.toHaveBeenCalled();
});

test('a replay says when its key is missing or wrong', async () => {
  const { lines } = await record(standIns({ key }));
  const replay = (rig: Rig) => rig.replay(lines, () => runAgent(rig, `I am ${EMAIL}.`));
  await expect(replay(rigWith({}))).rejects.toThrow(/has no key/);
  await expect(replay(rigWith({ redact: standIns({ key: `${key}!` }) }))).rejects.toThrow(
    /another key/,
  );
});

test("a durable run resumes with the real values, and neither attempt's trace has them", async () => {
  const trace = memorySink();
  const world = newWorld(undefined, { trace, record: true, redact: standIns({ key }) });
  const options = { ...TICKET, input: EMAIL };
  await world.crash((rig, die) => rig.run(options, () => say(rig, EMAIL).then(die)));
  const rig = world.start();
  const resumed = await rig.run(options, async ({ input }) => [input, await say(rig, EMAIL)]);
  expect(resumed).toEqual([EMAIL, `${EMAIL} #0`]);
  expect(JSON.stringify(trace.lines)).not.toContain('acme');
});
