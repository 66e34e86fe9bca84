// Usage: pnpm --dir checks crashes [OPTION…] [STACK…]
// Stops a durable run at each of its points, resumes it, and fails unless every promise held.
//   --only PART       points, late-writes, kills or freezes. May be repeated. Default: all four.
//   --database NAME   sqlite or postgres. Default: both, if AGENTRIG_TEST_POSTGRES_URL is set.
//   --mode MODE       text or stream. Default: both.
//   --grep PATTERN    In the first part, only the points whose names match.
//   --every-point     Stops at each point in each variant and on each database, which takes several
//                     times as long. By default they share the points, as `shareOf` in parts.ts says.
//   --kills COUNT     How many real kills for each stack. Default: 2.
//   --seed NUMBER     Chooses the points of those kills. Default: 1.
//   --list            Prints the points, and stops at none.
import '@agentrig/internal/testing/network-guard';
import { parseArgs } from 'node:util';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { chooseStacks } from '../faults/load-stack.js';
import { Databases } from './databases.js';
import { PARTS } from './parts.js';
import { Sweep, variantsOf } from './sweep.js';

const { values, positionals } = parseArgs({
  options: {
    only: { type: 'string', multiple: true },
    database: { type: 'string', multiple: true },
    mode: { type: 'string', multiple: true },
    grep: { type: 'string', default: '' },
    'every-point': { type: 'boolean', default: false },
    kills: { type: 'string', default: '2' },
    seed: { type: 'string', default: '1' },
    list: { type: 'boolean', default: false },
  },
  allowPositionals: true,
});

const parts = choose('only', ['points', 'late-writes', 'kills', 'freezes']);
const modes = choose('mode', ['text', 'stream']);
const databaseNames = choose('database', postgresUrl ? ['sqlite', 'postgres'] : ['sqlite']);
if (!postgresUrl) console.log('Left out: PostgreSQL needs AGENTRIG_TEST_POSTGRES_URL.\n');

// Hundreds of trials leave an outcome unknown on purpose, and would bury any other warning.
const { warn } = console;
console.warn = (message) => /may or may not have taken effect/.test(message) || warn(message);

const databases = new Databases();
const sweep = new Sweep(databases, {
  wanted: new RegExp(values.grep, 'i'),
  hasEveryPoint: values['every-point'],
  kills: Number(values.kills),
  seed: Number(values.seed),
});

try {
  for (const stack of chooseStacks(positionals)) {
    const surveys = await sweep.survey(variantsOf(stack, modes, databaseNames));
    if (values.list)
      for (const { title, points } of surveys) console.log([title, ...points].join('\n  '));
    else if (surveys.length > 0) for (const part of parts) await PARTS[part](sweep, surveys);
  }
} finally {
  sweep.close();
  await databases.remove();
}
// The dead attempts still have timers.
process.exit();

function choose<const Name extends string>(
  option: 'only' | 'mode' | 'database',
  known: Name[],
): Name[] {
  const given = values[option] ?? known;
  const unknown = given.find((name) => !known.includes(name as Name));
  if (unknown) throw new Error(`--${option} is "${unknown}". Choose from ${known.join(', ')}.`);
  return given as Name[];
}
