// Usage: endless-writer.ts TRACE RUN_ID. Prints a dot after each event, until it is killed.
import { setImmediate } from 'node:timers/promises';
import { Tracer } from '@agentrig/trace';

const [path = '', runId] = process.argv.slice(2);
const tracer = new Tracer(path, { runId });
await tracer.span('in_flight', async () => {
  for (let index = 0; ; index++) {
    tracer.event('tick', { index, padding: 'x '.repeat(index % 3000) });
    // Not `writeSync`, which fails if the test is slow to read.
    await new Promise((written) => process.stdout.write('.', written));
    // Bounds the file if the test is slow to kill this process.
    await (index < 5000 ? setImmediate() : new Promise(() => process.stdin.resume()));
  }
});
