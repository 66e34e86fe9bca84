// Kills an agent just after it has paid a refund, and starts it again. The part to copy is the agent,
// in durable-run/agent.ts.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startServices } from './durable-run/services.js';

const folder = mkdtempSync(join(tmpdir(), 'agentrig-'));
const services = await startServices(async () => {
  if (first.kill('SIGKILL')) await once(first, 'exit');
});

function startAgent() {
  const settings = { DATABASE_FILE: join(folder, 'agentrig.db'), SERVICES_URL: services.url };
  const env = { ...process.env, ...settings };
  return fork(join(import.meta.dirname, 'durable-run/agent.ts'), { env });
}

console.log('A customer wants a refund. Process 1 starts a durable run, on SQLite.');
const first = startAgent();
const [, signal] = await once(first, 'exit');
console.log(`Process 1 is killed with ${signal}, before it hears that the bank has paid.\n`);

// Until its lease ends, the run belongs to process 1, and any other gets a `RunBusyError`.
await setTimeout(1000);
console.log('Process 2 runs the same program. Finished steps come from the journal.');
const [exitCode] = await once(startAgent(), 'exit');
process.exitCode = exitCode;

console.log(`\nRefunds paid: ${services.refunds.length}`);
console.log(`Model requests: ${services.modelRequests.length}, for 3 steps`);
console.log('The agent is in examples/durable-run/agent.ts.');
rmSync(folder, { recursive: true });
