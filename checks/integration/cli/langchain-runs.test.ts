import { join } from 'node:path';
import { createRig } from '@agentrig/all';
import { rigTools } from '@agentrig/all/langchain';
import { sqliteState } from '@agentrig/all/sql';
import { tool } from 'langchain';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { runCaptured } from '../../../packages/all/src/cli/run-captured.test-support.js';
import { temporaryFolder } from '../rig/agent.test-support.js';

/** What `runs show` prints for a durable run that calls a `once` tool twice. */
async function show(execute, fields = {}) {
  const path = join(temporaryFolder(), 'agentrig.db');
  vi.spyOn(process, 'cwd').mockReturnValue(import.meta.dirname);
  const rig = createRig({
    state: sqliteState(path),
    gate: { tools: { refund: { once: () => 'A1' } } },
  });
  const [refund] = rigTools(rig, [
    tool(execute, { name: 'refund', schema: z.object({}), ...fields }),
  ]);
  await rig.run({ id: 'ticket-42', durable: true }, async () => {
    for (const id of ['a', 'b'])
      await refund.invoke({ type: 'tool_call', id, name: 'refund', args: {} });
  });
  return (await runCaptured('runs', 'show', 'ticket-42', path)).stdout;
}

it("shows a LangChain tool's result without the message that wraps it", async () => {
  const stdout = await show(() => 'Paid.');
  expect(stdout).toMatch(/1\. tool refund\n.*\n +result +\| Paid\.\n/);
  expect(stdout).toContain('2. tool refund (did not run');
  expect(stdout).not.toContain('ToolMessage');
});

it('still shows an artifact', async () => {
  const fields = { responseFormat: 'content_and_artifact' };
  expect(await show(() => ['Paid.', { receipt: 're_1' }], fields)).toContain('re_1');
});
