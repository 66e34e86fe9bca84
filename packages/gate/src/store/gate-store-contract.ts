import { mustBe } from '@agentrig/internal/arguments';
import { assert, assertEqual, type ContractCase } from '@agentrig/internal/contract';
import { sleep } from '@agentrig/internal/timers';
import type {
  CircuitId,
  CircuitRules,
  Claim,
  GateStore,
  OnceId,
  OnceRecord,
  OnceStore,
  OpenRecord,
  Owner,
  RepeatId,
} from './gate-store.js';

/** `name` is unique to one run of one case, and goes into every id that the case uses. */
type Check = (store: GateStore, name: string) => Promise<void>;

const LONG_MS = 600_000;
const SHORT_MS = 50;
/** Far above `SHORT_MS`, for a database with a coarse clock. */
const LAPSE_WAIT_MS = 1_500;
const EXPIRY_WAIT_MS = 4_000;
const RACERS = 20;

const STAYS_OPEN: CircuitRules = {
  maxFailures: 2,
  cooldownMs: Number.POSITIVE_INFINITY,
  probeMs: LONG_MS,
};
const PROBES_AT_ONCE: CircuitRules = { ...STAYS_OPEN, cooldownMs: 0 };

const MINE: Claim = { token: 'mine', args: '{}' };
const THEIRS: Claim = { token: 'theirs', args: '{}' };

/** Pairs that collide in a store that joins, folds or trims text, or takes no text for `''`. */
const CONFUSABLE: readonly (readonly [string | undefined, string])[] = [
  ['a:b', 'c'],
  ['a', 'b:c'],
  [undefined, 'x'],
  ['', 'x'],
  ['null', 'x'],
  ['undefined', 'x'],
  ['null', 'X'],
  ['null', 'x '],
  ['{t}', '\ud800'],
  ['{t}', '\ud801'],
  ['__proto__', '","'],
];
const OWNERS: readonly Owner[] = [
  {},
  { scope: '' },
  { tenant: 'x' },
  ...CONFUSABLE.map(([tenant, scope]) => ({ tenant, scope })),
];

/**
 * The requirements of a `GateStore`, as cases for any test runner. Each case calls `makeStore`
 * once and uses ids of its own, so the database may be shared and need not be emptied.
 *
 * The cases use the real clock. They accept a store whose leases never lapse, which is right only
 * for one that ends with its process. They cannot tell whether a write would survive a crash.
 *
 * @example
 * for (const { name, run } of gateStoreContract(() => myGateStore(db))) test(name, run);
 */
export function gateStoreContract(
  makeStore: () => GateStore | PromiseLike<GateStore>,
): ContractCase[] {
  if (typeof makeStore !== 'function') throw mustBe('makeStore', 'a function', makeStore);
  const topics = {
    circuits: CIRCUITS,
    repeats: REPEATS,
    once: ONCE,
    runs: RUNS,
    scopes: SCOPES,
    races: RACES,
  };
  return Object.entries(topics).flatMap(([topic, checks]) =>
    Object.entries(checks).map(([requirement, check]) => ({
      name: `${topic}: ${requirement}`,
      async run() {
        const store = await makeStore();
        const name = `contract-${crypto.randomUUID()}`;
        await check(store, name);
        // Open records never expire, and would show up in the database's list of unresolved calls.
        for (const record of await unknownOf(store, name)) {
          await store.once.release(record, record.token);
        }
      },
    })),
  );
}

const CIRCUITS: Record<string, Check> = {
  async 'failures count once per token, and not while the circuit is open'(store, toolName) {
    const { circuits } = store;
    const id = { toolName, scope: 'a' };
    const counts = [];
    for (const token of 'xxyz') counts.push(await fail(store, id, token, STAYS_OPEN));
    assertEqual(counts, ['1', '1', '2, opened', '2'], 'the counts after the tokens x, x, y and z');
    assertEqual(await circuits.recordSuccess(id, undefined), false, 'a success with no probe');
    const refusal = { admitted: false, failures: 2 };
    assertEqual(await circuits.admit(id, STAYS_OPEN), refusal, 'the answer of an open circuit');
  },

  async 'a success clears the count of a closed circuit'(store, toolName) {
    const { circuits } = store;
    const id = { toolName };
    const admit = () => circuits.admit(id, STAYS_OPEN);
    assertEqual(await admit(), { admitted: true, failures: 0 }, 'the answer of a new circuit');
    await fail(store, id, 'x', STAYS_OPEN);
    assertEqual(await admit(), { admitted: true, failures: 1 }, 'the answer after a failure');
    assertEqual(await circuits.recordSuccess(id, undefined), false, 'a success while closed');
    assertEqual(await admit(), { admitted: true, failures: 0 }, 'the answer after a success');
    assertEqual(await fail(store, id, 'x', STAYS_OPEN), '1', 'the count after the next failure');
  },

  async 'one probe at a time decides'(store, toolName) {
    const { circuits } = store;
    const id = { toolName, scope: 'a' };
    const admit = () => circuits.admit(id, PROBES_AT_ONCE);
    await open(store, id, PROBES_AT_ONCE);
    const first = await takeProbe(store, id, PROBES_AT_ONCE);
    assert(!(await admit()).admitted, 'a call to be refused while a probe is running');

    await circuits.releaseProbe(id, first);
    const second = await takeProbe(store, id, PROBES_AT_ONCE);
    assertEqual(await circuits.recordSuccess(id, first), false, 'the success of a released probe');
    await circuits.releaseProbe(id, first);
    assert(!(await admit()).admitted, 'the release of an earlier probe to leave the current one');

    const failProbe = () => fail(store, id, 'z', PROBES_AT_ONCE, second);
    assertEqual(await failProbe(), '3, opened', 'the count after the failure of a probe');
    assertEqual(await failProbe(), '3', 'the count after the same failure is sent again');
    const last = await takeProbe(store, id, PROBES_AT_ONCE);
    assertEqual(await circuits.recordSuccess(id, last), true, 'the success of the current probe');
    assertEqual(await admit(), { admitted: true, failures: 0 }, 'the answer after it has closed');
  },

  async 'a probe follows the cooldown, and a lost probe is replaced'(store, toolName) {
    const id = { toolName };
    const rules = { maxFailures: 2, cooldownMs: SHORT_MS + 0.5, probeMs: SHORT_MS + 0.5 };
    const isProbed = async () => (await store.circuits.admit(id, rules)).probe !== undefined;
    await open(store, id, rules);
    assert(await holdsWithin(EXPIRY_WAIT_MS, isProbed), 'a probe after cooldownMs');
    assert(await holdsWithin(EXPIRY_WAIT_MS, isProbed), 'another probe after probeMs');
  },

  async 'a failed probe starts a new cooldown'(store, toolName) {
    const id = { toolName };
    await open(store, id, PROBES_AT_ONCE);
    const rules = { ...STAYS_OPEN, cooldownMs: LONG_MS };
    await fail(store, id, 'z', rules, await takeProbe(store, id, PROBES_AT_ONCE));
    assertEqual(await admitted(store, [id]), [false], 'the admission during the cooldown');
  },

  async 'a reset closes one circuit or all of a tool, and they can open again'(store, toolName) {
    const id = { toolName, scope: 'a' };
    const all = [id, { ...id, tenant: 't' }, { ...id, toolName: `${toolName}-other` }];
    for (const one of all) await open(store, one, STAYS_OPEN);
    await store.circuits.reset(toolName, { scope: 'a' });
    assertEqual(await admitted(store, all), [true, false, false], 'admissions after one reset');
    await store.circuits.reset(toolName, undefined);
    assertEqual(await admitted(store, all), [true, true, false], "admissions after a tool's reset");
    await open(store, id, STAYS_OPEN);
    assertEqual(await admitted(store, all), [false, true, false], 'admissions after new failures');
  },

  async 'no text makes two circuits collide'(store, toolName) {
    for (const owner of OWNERS) {
      const count = await fail(store, { ...owner, toolName }, crypto.randomUUID(), STAYS_OPEN);
      assertEqual(count, '1', `the first count of ${JSON.stringify(owner)}`);
    }
  },
};

const REPEATS: Record<string, Check> = {
  async 'running calls count, and each token once'(store, call) {
    const id = { scope: 'a', call };
    assertEqual(await begin(store, id, 'aabc'), [0, 0, 0, 1], 'the answers to a, a, b and c');
    for (const token of 'aab') await store.repeats.end(id, token, token);
    assertEqual(await begin(store, id, 'd'), [0], 'the answer after two different results');
    await store.repeats.end(id, 'd', undefined);
    assertEqual(await begin(store, id, 'e'), [0], 'the answer after a call with no result');
    await store.repeats.end(id, 'e', 'b');
    assertEqual(await begin(store, id, 'fg', 'turn'), [1, 1], 'the refusals in one turn');
    assertEqual(await begin(store, id, 'h'), [2], 'the refusal in the next turn');
  },

  async 'an end that is sent twice, or with an unknown token, counts nothing'(store, call) {
    const id = { call };
    await begin(store, id, 'a');
    for (const token of 'aaz') await store.repeats.end(id, token, 'same');
    assertEqual(await begin(store, id, 'bc'), [0, 1], 'the answers after one result');
  },

  async 'no text makes two histories collide'(store, call) {
    const ids = [...OWNERS.map((owner) => ({ ...owner, call })), { call: `${call}-other` }];
    for (const id of ids) {
      const token = crypto.randomUUID();
      const answer = await store.repeats.begin(id, { token, turn: token, maxRepeats: 1 });
      assertEqual(answer, 0, `the first answer for ${JSON.stringify(id)}`);
    }
  },
};

const ONCE: Record<string, Check> = {
  async 'a claim has one holder, and only the holder ends it'(store, name) {
    const { once } = store;
    const id = keyOf(name);
    for (const claim of [MINE, MINE, THEIRS]) {
      assertHeld(await once.claim(id, claim, LONG_MS), 'running', MINE);
    }
    await once.abandon(id, THEIRS.token);
    assertEqual(await once.release(id, THEIRS.token), false, "another token's release");
    assertEqual(await once.complete(id, THEIRS, '2', LONG_MS), false, "another claim's complete");
    assertEqual(await unknownOf(store, name), [], 'the list of unknown records');
    assertHeld(await once.inspect(id), 'running', MINE);
    await once.release(id, MINE.token);
  },

  async 'a result stands against every later verb'(store, name) {
    const { once } = store;
    const id = keyOf(name);
    await once.claim(id, MINE, LONG_MS);
    const forEver = Number.POSITIVE_INFINITY;
    assertEqual(await once.complete(id, MINE, '1', forEver), true, "the holder's complete");
    await once.abandon(id, MINE.token);
    await once.renew(id, MINE.token, LONG_MS);
    assertEqual(await once.release(id, MINE.token), false, 'the release of a result');
    assertEqual(await once.complete(id, THEIRS, '2', LONG_MS), false, 'a second complete');
    const done = { state: 'done', args: '{}', result: '1' };
    assertEqual(await once.claim(id, MINE, LONG_MS), done, 'the answer to a claim');
    assertEqual(await once.inspect(id), done, 'the record');
    assertEqual(await unknownOf(store, name), [], 'the list of unknown records');
  },

  async 'a released key is free, and late verbs leave it to its next holder'(store, name) {
    const { once } = store;
    const id = keyOf(name);
    assert((await once.inspect(id)) === undefined, 'a new key to have no record');
    await once.claim(id, MINE, LONG_MS);
    assertEqual(await once.release(id, MINE.token), true, "the holder's release");
    await once.renew(id, MINE.token, LONG_MS);
    await once.abandon(id, MINE.token);
    assert((await once.inspect(id)) === undefined, 'a released key to have no record');

    await once.claim(id, THEIRS, LONG_MS);
    assertEqual(await once.release(id, MINE.token), false, 'a release that is sent again');
    assertHeld(await once.inspect(id), 'running', THEIRS);
    await once.release(id, THEIRS.token);
  },

  async 'an abandoned claim is listed, and a late renewal does not revive it'(store, name) {
    const { once } = store;
    const id = keyOf(name);
    const claimed = await once.claim(id, MINE, LONG_MS);
    assertHeld(claimed, 'running', MINE);
    const { startedAt } = claimed;
    const isRecent = Number.isInteger(startedAt) && Math.abs(startedAt - Date.now()) < 86_400_000;
    assert(isRecent, `startedAt to be whole milliseconds since 1970, but got ${startedAt}`);

    await once.abandon(id, MINE.token);
    await once.renew(id, MINE.token, LONG_MS);
    assertHeld(await once.claim(id, THEIRS, LONG_MS), 'unknown', MINE);
    const listed = [{ ...id, ...MINE, state: 'unknown', startedAt }];
    assertEqual(await unknownOf(store, name), listed, 'the list of unknown records');
  },

  async "a claim's run and error are each kept exactly, or left out"(store, name) {
    const { once } = store;
    const id = keyOf(name);
    const notes = { runId: 'run "\u0000\ud800', error: '{"status":502}\n\u0000' };
    async function assertNotes(own: Partial<typeof notes>): Promise<void> {
      const listed = (await once.listUnknown()).find(({ toolName }) => toolName === name);
      for (const record of [await once.inspect(id), listed]) {
        assert(record && record.state !== 'done', 'an open record');
        const { runId = own.runId, error = own.error } = record;
        assertEqual({ runId, error }, own, "the record's run and error");
      }
    }

    await once.claim(id, { ...MINE, runId: notes.runId }, LONG_MS);
    await once.claim(id, { ...THEIRS, runId: 'another run' }, LONG_MS);
    await once.abandon(id, MINE.token, notes.error);
    await once.abandon(id, THEIRS.token, 'another error');
    await assertNotes(notes);

    await once.release(id, MINE.token);
    await once.claim(id, THEIRS, LONG_MS);
    await once.abandon(id, THEIRS.token);
    await assertNotes({});
  },

  async 'an abandoned claim can still be released or completed'(store, name) {
    const { once } = store;
    const [freed, finished] = [keyOf(name, 'freed'), keyOf(name, 'finished')];
    for (const id of [freed, finished]) {
      await once.claim(id, MINE, LONG_MS);
      await once.abandon(id, MINE.token);
    }
    assertEqual(await once.release(freed, MINE.token), true, 'the release');
    assertEqual(await once.complete(finished, MINE, '1', LONG_MS), true, 'the complete');
    assertEqual(await unknownOf(store, name), [], 'the list of unknown records');
  },

  async 'a lapsed lease never frees the key, and a renewal revives it'(store, name) {
    const { once } = store;
    const [id, renewed] = [keyOf(name), keyOf(name, 'renewed')];
    await once.claim(renewed, MINE, SHORT_MS);
    await once.renew(renewed, MINE.token, LONG_MS);
    await once.claim(id, MINE, SHORT_MS + 0.5);
    const hasLapsed = async () => (await once.inspect(id))?.state !== 'running';
    const state = (await holdsWithin(LAPSE_WAIT_MS, hasLapsed)) ? 'unknown' : 'running';

    await once.renew(id, THEIRS.token, LONG_MS);
    assertHeld(await once.claim(id, THEIRS, LONG_MS), state, MINE);
    const keys = (await unknownOf(store, name)).map(({ key }) => key);
    assertEqual(keys, state === 'unknown' ? [id.key] : [], 'the keys listed as unknown');
    await once.renew(id, MINE.token, Number.POSITIVE_INFINITY);
    for (const one of [id, renewed]) {
      assertHeld(await once.inspect(one), 'running', MINE);
      await once.release(one, MINE.token);
    }
  },

  async 'a late result is stored on a free key, exactly as it is given'({ once }, name) {
    const args = '{"b":1.0, "a":"é\\u0000😀"}';
    for (const [index, result] of [undefined, 'null', '""', args].entries()) {
      const id = keyOf(name, `A${index}`);
      const isStored = await once.complete(id, { ...MINE, args }, result, LONG_MS);
      assertEqual(isStored, true, 'the complete of a free key');
      assertEqual(await once.inspect(id), { state: 'done', args, result }, 'the record');
    }
  },

  async 'a result expires, and its key can be claimed again'({ once }, name) {
    const id = keyOf(name);
    await once.complete(id, MINE, '1', 0.5);
    const isGone = async () => (await once.inspect(id)) === undefined;
    assert(await holdsWithin(EXPIRY_WAIT_MS, isGone), 'the result to expire after ttlMs');
    assertHeld(await once.claim(id, THEIRS, LONG_MS), 'running', THEIRS);
    await once.release(id, THEIRS.token);
  },

  async 'no text makes two keys collide'(store, toolName) {
    const other = keyOf(`${toolName}-other`, 'x');
    await store.once.complete(other, MINE, '1', LONG_MS);
    const ids = CONFUSABLE.map(([tenant, key]) => ({ toolName, tenant, key }));
    for (const [index, id] of ids.entries()) {
      await store.once.claim(id, { token: `${index}`, args: '{}' }, LONG_MS);
      await store.once.abandon(id, `${index}`);
    }
    const listed = (await unknownOf(store, toolName))
      .sort((a, b) => Number(a.token) - Number(b.token))
      .map(({ tenant, key }) => ({ toolName, tenant, key }));
    assertEqual(listed, ids, 'the ids of the unknown records');
  },
};

/** A store may lack the verbs for durable runs, but not only some of them. */
const RUNS: Record<string, Check> = {
  async 'a result lasts while any run keeps its key, and then expires as usual'({ once }, name) {
    if (!hasRunVerbs(once)) return;
    const [early, late, shared] = [keyOf(name, 'early'), keyOf(name, 'late'), keyOf(name, 'both')];
    const [lasting, unkept] = [keyOf(name, 'lasting'), keyOf(name, 'unkept')];
    const [first, second] = [`${name} 1`, `${name} 2`];
    const states = (...ids: OnceId[]): Promise<string[]> =>
      Promise.all(ids.map(async (id) => (await once.inspect(id))?.state ?? 'free'));

    for (const id of [early, shared, shared, lasting]) await once.keep(id, first);
    await once.keep(shared, second);
    assertEqual(await states(early), ['free'], 'a key that is only kept');
    await once.claim(early, MINE, LONG_MS);
    for (const id of [early, shared]) await once.complete(id, MINE, '1', SHORT_MS);
    await once.complete(lasting, MINE, '1', LONG_MS);
    await once.complete(late, MINE, '1', SHORT_MS);
    await once.keep(late, first);
    // On a slow machine it has expired before it could be kept.
    if (!(await once.inspect(late))) await once.complete(late, MINE, '1', SHORT_MS);
    await once.complete(unkept, MINE, '1', SHORT_MS);
    const hasExpired = async (): Promise<boolean> => !(await once.inspect(unkept));
    assert(await holdsWithin(EXPIRY_WAIT_MS, hasExpired), 'a result that no run keeps to expire');

    await once.keep(unkept, first);
    const kept = await states(early, late, shared, unkept);
    assertEqual(kept, ['done', 'done', 'done', 'free'], 'the keys after their time');
    assertEqual((await once.claim(early, THEIRS, LONG_MS)).state, 'done', 'a claim of a kept key');
    assertEqual(await once.complete(early, THEIRS, '2', LONG_MS), false, 'a second result');

    for (const runKey of [first, first]) await once.releaseRun(runKey);
    const left = await states(early, late, shared, lasting);
    assertEqual(left, ['free', 'free', 'done', 'done'], 'the keys after one run has let go');
    await once.releaseRun(second);
    assertEqual(await states(shared), ['free'], 'the key after both runs have let go');
  },

  async 'a key is kept for one run, through claims and releases'({ once }, name) {
    if (!hasRunVerbs(once)) return;
    const [id, runKey] = [keyOf(name), `${name} \ud800`];
    await once.keep(id, runKey);
    await once.claim(id, MINE, LONG_MS);
    await once.release(id, MINE.token);
    await once.releaseRun(`${name} \ud801`);
    const answers = [
      await once.isKept(id, runKey),
      await once.isKept(id, `${name} \ud801`),
      await once.isKept({ ...id, tenant: '' }, runKey),
    ];
    assertEqual(answers, [true, false, false], 'isKept for its run, another run and another key');
    await once.releaseRun(runKey);
    assertEqual(await once.isKept(id, runKey), false, 'isKept after releaseRun');
  },

  async "eraseTenant, if there is one, empties one tenant's records and frees none"(
    { once },
    name,
  ) {
    if (!once.eraseTenant) return;
    const tenant = `${name} "%"`;
    const done = { ...keyOf(name), tenant };
    const open = { ...done, key: name.repeat(20) };
    const other = { ...done, tenant: `${tenant}2`, key: `",${JSON.stringify(tenant)},"` };
    for (const id of [done, other]) await once.complete(id, MINE, '1', LONG_MS);
    await once.claim(open, MINE, LONG_MS);
    await once.eraseTenant(tenant);
    const records = await Promise.all([done, open, other].map(async (id) => once.inspect(id)));
    const left = records.map((one) => [one?.args, one?.state === 'done' ? one.result : one?.state]);
    const expected = [
      ['null', undefined],
      ['null', 'running'],
      [MINE.args, '1'],
    ];
    assertEqual(left, expected, "the tenant's records and another tenant's");
  },
};

function hasRunVerbs(once: OnceStore): once is Required<OnceStore> {
  const count = [once.keep, once.isKept, once.releaseRun].filter(Boolean).length;
  assert(count === 0 || count === 3, 'keep, isKept and releaseRun together, or none of them');
  return count === 3;
}

const SCOPES: Record<string, Check> = {
  async "forgetScope, if there is one, drops one owner's circuits and repeats"(store, name) {
    const owner = { scope: name, tenant: 't' };
    const owners = [owner, { scope: name }, { ...owner, scope: `${name}-other` }];
    const circuits = owners.map((one) => ({ ...one, toolName: name }));
    const key = { ...keyOf(name), tenant: 't' };
    for (const id of circuits) await open(store, id, STAYS_OPEN);
    for (const one of owners) await begin(store, { ...one, call: name }, 'ab');
    await store.once.complete(key, MINE, '1', LONG_MS);

    await store.forgetScope?.(owner);
    const forgets = store.forgetScope !== undefined;
    assertEqual(await admitted(store, circuits), [forgets, false, false], 'the admissions');
    const answers = await Promise.all(
      owners.map((one) => begin(store, { ...one, call: name }, 'c')),
    );
    assertEqual(answers.flat(), [forgets ? 0 : 1, 1, 1], "the loop guard's answers");
    assertEqual((await store.once.inspect(key))?.state, 'done', 'the state of a once record');
  },
};

const RACES: Record<string, Check> = {
  async 'one of many claims takes a key, and all are told which'({ once }, name) {
    const id = keyOf(name);
    const records = await race((token) => once.claim(id, { token, args: '{}' }, LONG_MS));
    const standing = await once.inspect(id);
    assert(standing?.state === 'running', 'the key to be held');
    for (const record of records) assertHeld(record, 'running', standing);
    await once.release(id, standing.token);
  },

  async 'one of many results is stored'({ once }, name) {
    const id = keyOf(name);
    const stored = await race((token) => once.complete(id, { token, args: '{}' }, token, LONG_MS));
    assertEqual(stored.filter(Boolean).length, 1, 'the number of completes that gave true');
    const done = { state: 'done', args: '{}', result: `${stored.indexOf(true)}` };
    assertEqual(await once.inspect(id), done, 'the record');
  },

  async 'a release never removes a result that arrives with it'({ once }, name) {
    const states = await race(async (key) => {
      const id = keyOf(name, key);
      await once.claim(id, MINE, LONG_MS);
      await Promise.all([once.complete(id, MINE, '1', LONG_MS), once.release(id, MINE.token)]);
      return (await once.inspect(id))?.state;
    });
    assertEqual([...new Set(states)], ['done'], 'the states of the keys');
  },

  async 'every one of many failures is counted, and one opens the circuit'(store, toolName) {
    const rules = { ...STAYS_OPEN, maxFailures: RACERS };
    const counts = await race((token) => fail(store, { toolName }, token, rules));
    assertEqual(new Set(counts).size, RACERS, 'the number of different counts');
    const openings = counts.filter((count) => count.endsWith('opened'));
    assertEqual(openings, [`${RACERS}, opened`], 'the failures that opened the circuit');
  },

  async 'one of many calls becomes the probe'(store, toolName) {
    await open(store, { toolName }, PROBES_AT_ONCE);
    const answers = await race(() => store.circuits.admit({ toolName }, PROBES_AT_ONCE));
    assertEqual(answers.filter((answer) => answer.admitted).length, 1, 'the number admitted');
  },

  async 'no more than maxRepeats of many equal calls begin'({ repeats }, call) {
    const answers = await race((token) =>
      repeats.begin({ call }, { token, turn: 't', maxRepeats: 3 }),
    );
    assertEqual(answers.filter((answer) => answer === 0).length, 3, 'the number that began');
  },
};

/** Records a failure, and describes the answer as in `'1'` or `'2, opened'`. */
async function fail(
  { circuits }: GateStore,
  id: CircuitId,
  token: string,
  rules: CircuitRules,
  probe?: string,
): Promise<string> {
  const { failures, opened } = await circuits.recordFailure(id, { token, probe }, rules);
  assert(typeof opened === 'boolean', 'opened to be true or false');
  return opened ? `${failures}, opened` : `${failures}`;
}

async function open(store: GateStore, id: CircuitId, rules: CircuitRules): Promise<void> {
  for (const token of 'xy') await fail(store, id, token, rules);
}

async function takeProbe(store: GateStore, id: CircuitId, rules: CircuitRules): Promise<string> {
  const admission = await store.circuits.admit(id, rules);
  assert(admission.admitted && admission.probe, 'the call to be admitted as a probe');
  return admission.probe;
}

function admitted({ circuits }: GateStore, ids: readonly CircuitId[]): Promise<boolean[]> {
  return Promise.all(ids.map(async (id) => (await circuits.admit(id, STAYS_OPEN)).admitted));
}

/** Begins a call for each letter of `tokens`, with a limit of two. Each is its own turn by default. */
async function begin(
  { repeats }: GateStore,
  id: RepeatId,
  tokens: string,
  turn?: string,
): Promise<number[]> {
  const answers = [];
  for (const token of tokens) {
    answers.push(await repeats.begin(id, { token, turn: turn ?? token, maxRepeats: 2 }));
  }
  return answers;
}

function keyOf(toolName: string, key = 'A1'): OnceId {
  return { toolName, tenant: undefined, key };
}

/** A shared database also lists the records of others. */
async function unknownOf({ once }: GateStore, name: string): Promise<(OnceId & OpenRecord)[]> {
  return (await once.listUnknown())
    .filter(({ toolName }) => toolName === name)
    .map(({ toolName, tenant, key, state, token, args, startedAt }) => ({
      toolName,
      tenant,
      key,
      state,
      token,
      args,
      startedAt,
    }));
}

function assertHeld(
  record: OnceRecord | undefined,
  state: OpenRecord['state'],
  { token, args }: Claim,
): asserts record is OpenRecord {
  assert(record && record.state !== 'done', `an open record, but got ${JSON.stringify(record)}`);
  const found = { state: record.state, token: record.token, args: record.args };
  assertEqual(found, { state, token, args }, 'the record');
}

/** Starts many requests together. Each gets its position as text. */
function race<Answer>(request: (token: string) => Answer | Promise<Answer>): Promise<Answer[]> {
  return Promise.all(Array.from({ length: RACERS }, (_, index) => request(`${index}`)));
}

async function holdsWithin(waitMs: number, condition: () => Promise<boolean>): Promise<boolean> {
  const deadline = Date.now() + waitMs;
  for (;;) {
    const isLastTry = Date.now() >= deadline;
    if (await condition()) return true;
    if (isLastTry) return false;
    await sleep(SHORT_MS / 2, undefined);
  }
}
