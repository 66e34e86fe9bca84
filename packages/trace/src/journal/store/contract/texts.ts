import { assert, assertEqual } from '@agentrig/internal/contract';
import { APPROVAL, type Checks, entriesAt } from './subject.js';

/** It does not compress, so no database can index it whole. */
const longText = (): string => Array.from({ length: 300 }, () => crypto.randomUUID()).join('');

/** Texts that a database may refuse, trim, fold, parse or convert. */
const AWKWARD = [
  '',
  ' a ',
  'A',
  'a',
  'a\0b',
  'a\0c',
  '\ud800',
  '\ud801',
  '\ufeffé😀',
  '\\"a"',
  "'%_$1?",
  'null',
  '1.0',
  '{"b": 1, "a": "\\u0000\\ud800"}',
];

export const TEXTS: Checks = {
  async 'no text makes two runs one'(store, subject) {
    const [own, long] = [subject.tenant, longText()];
    const texts = [...AWKWARD, `${long}a`, `${long}b`];
    const keys = [
      ...texts.map((id) => ({ id, tenant: own })),
      ...texts.map((text) => ({ id: 'x', tenant: `${own}/${text}` })),
      ...[undefined, '', 'null', 'undefined'].map((tenant) => ({ id: own, tenant })),
      { id: 'b:c', tenant: `${own}:a` },
      { id: 'c', tenant: `${own}:a:b` },
    ];
    await Promise.all(keys.map((key, index) => subject.start(key, `${index}`)));
    for (const [index, key] of keys.entries()) {
      await subject.expectRun(key, { ...key, setup: `${index}` }, 'the run');
      if (key.id !== 'x') continue;
      const { runs } = await store.list({ tenant: key.tenant, limit: 5 });
      const tenants = runs.map(({ tenant }) => tenant);
      assertEqual(tenants, [key.tenant], "the tenants in one tenant's list");
    }
    const pruned = await store.prune({
      tenant: own,
      statuses: ['running', 'stalled'],
      olderThanMs: 0,
      limit: 100,
    });
    assertEqual(pruned.map(({ id }) => id).sort(), texts.sort(), 'the pruned ids');
  },

  async 'every text comes back as it was given'(store, subject) {
    await Promise.all(
      AWKWARD.map(async (text) => {
        const lease = await subject.start(undefined, text);
        const wait = { ...APPROVAL, id: text, detail: text };
        await store.close(lease, {
          ...entriesAt(0, text),
          status: 'failed',
          error: text,
          waits: [wait],
        });
        await store.decide(lease, text, text);
        const waits = [{ ...wait, decision: text }];
        await subject.expectRun(lease, { setup: text, error: text, waits }, 'the run');
        assertEqual(await store.entries(lease), [text], 'the entries');
      }),
    );
  },

  async 'an entry or a setup may have megabytes'(store, subject) {
    const large = JSON.stringify(`${longText()}"é\n`.repeat(200));
    const lease = await subject.start(undefined, large);
    await store.close(lease, { ...entriesAt(0, large), status: 'stalled' });
    const opened = await store.open(subject.lease(lease), { from: ['stalled'] });
    assert(opened.isOwned && opened.entries[0] === large, 'a large entry to come back whole');
    assert(opened.run.setup === large, 'a large setup to come back whole');
  },
};
