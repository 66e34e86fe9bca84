// Runs the manual's DBOS agent, with tools that the test's server carries out.
import { pathToFileURL } from 'node:url';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { type Tool, tool } from 'ai';
import { z } from 'zod';

const [page = '', shopUrl, role, ...workflowIds] = process.argv.slice(2);
process.on('disconnect', () => process.exit());

function shopTool(name: string): Tool {
  return tool({
    inputSchema: z.object({ orderId: z.string() }),
    execute: async () => (await fetch(`${shopUrl}/shop/${DBOS.workflowID}/${name}`)).text(),
  });
}

const shopTools = Object.fromEntries(
  ['lookup', 'refund', 'email'].map((name) => [name, shopTool(name)]),
);
Object.assign(globalThis, { shopTools });
const { support }: { support(prompt: string): Promise<string> } = await import(
  pathToFileURL(page).href
);

if (role === 'first') {
  for (const id of workflowIds) await DBOS.startWorkflow(support, { workflowID: id })(id);
} else {
  // Launching has recovered them. An error comes from the database, as any other process gets it.
  const outcomes = workflowIds.map((id) =>
    DBOS.retrieveWorkflow(id)
      .getResult({ pollingIntervalMs: 20 })
      .catch(({ name, code, retryable }) => ({ name, code, retryable })),
  );
  process.send?.(await Promise.all(outcomes));
}
