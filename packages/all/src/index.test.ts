import * as all from '@agentrig/all';
import { expect, test } from 'vitest';

const packages = await Promise.all([
  import('@agentrig/cost'),
  import('@agentrig/gate'),
  import('@agentrig/providers'),
  import('@agentrig/retry'),
  import('@agentrig/schema'),
  import('@agentrig/tools'),
  import('@agentrig/trace'),
]);
const exported = packages.flatMap((members) => Object.entries(members));

// A clash between types is a compile error in index.ts.
test('no two packages export the same name', () => {
  const names = exported.map(([name]) => name);
  expect(names.filter((name, position) => names.indexOf(name) !== position)).toEqual([]);
});

test.each(exported)('%s is re-exported as it is', (name, member) => {
  expect(Reflect.get(all, name)).toBe(member);
});

test.each(
  [
    [() => import('@agentrig/all/convert'), ['convertPrices']],
    [() => import('@agentrig/all/edge'), ['edgeSchema']],
    [() => import('@agentrig/all/fetch'), ['costFetch', 'retryFetch', 'traceFetch']],
    [() => import('@agentrig/all/html'), ['traceHtml']],
    [() => import('@agentrig/all/mcp'), ['mcpTools']],
    [() => import('@agentrig/all/otel'), ['otelSink']],
    [() => import('@agentrig/all/redis'), ['redisBudgetStore', 'redisGateStore']],
    [() => import('@agentrig/all/replay'), ['Recorder', 'Replayer', 'loadRecording']],
    [() => import('@agentrig/all/sql'), ['postgresState', 'sqliteState', 'sqliteGateStore']],
    [
      () => import('@agentrig/all/testing'),
      ['budgetStoreContract', 'gateStoreContract', 'scriptedModel'],
    ],
  ].map(([load, names]) => ({ load, names })),
)('a subpath offers $names', async ({ load, names }) => {
  expect(Object.keys(await load())).toEqual(expect.arrayContaining(names));
});
