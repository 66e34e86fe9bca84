import { readFileSync } from 'node:fs';
import { estimateTokens, fitContext } from '@agentrig/cost';
import { estimateTokenCount } from 'tokenx';
import { race, report } from '../measure.js';

const typescript = new URL('../../../node_modules/typescript/lib/', import.meta.url);
const text = [
  'lib.es5.d.ts',
  'ru/diagnosticMessages.generated.json',
  'ja/diagnosticMessages.generated.json',
]
  .map((path) => readFileSync(new URL(path, typescript), 'utf8').slice(0, 30_000))
  .join('\n');

function toolLoop(rounds: number): object[] {
  const round = (id: string): object[] => [
    { role: 'assistant', content: [{ type: 'tool_use', id, name: 'read', input: { page: id } }] },
    {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: id, content: text.slice(0, 200) }],
    },
  ];
  const messages = Array.from({ length: rounds }, (_, index) => round(`call_${index}`)).flat();
  return [{ role: 'user', content: 'Read it all.' }, ...messages];
}

const [short, long] = [toolLoop(500), toolLoop(5000)];
const ns = await race({
  estimate: () => estimateTokens(text),
  tokenx: () => estimateTokenCount(text),
  short: () => fitContext(short, { maxTokens: 8000 }),
  long: () => fitContext(long, { maxTokens: 8000 }),
});

report([
  {
    name: 'estimateTokens speed',
    value: ns.tokenx / ns.estimate,
    unit: 'x tokenx',
    target: { atLeast: 1 },
    detail: `${((1000 * text.length) / ns.estimate).toFixed(1)} million characters a second`,
  },
  {
    name: 'fitContext on ten times the messages',
    value: ns.long / ns.short,
    unit: 'x the time',
    target: { atMost: 15 },
    detail: `${(ns.short / 1e6).toFixed(1)} ms for ${short.length} messages`,
  },
]);
