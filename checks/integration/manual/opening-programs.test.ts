// The README and each guide open with a whole program. These run as a reader would run them.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { hasNode22 } from '@agentrig/internal/testing/node-version';
import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import { Lexer } from 'marked';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../rig/agent.test-support.js';

const root = join(import.meta.dirname, '../../..');
const guard = join(root, 'packages/internal/src/testing/network-guard.ts');

/** Saves a page's first program in an empty folder, with a model on loopback that asks for one refund. */
async function open(page) {
  const tokens = Lexer.lex(readFileSync(join(root, page), 'utf8'));
  const code = tokens.find(({ lang }) => lang === 'ts').text;
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'agent.mts'), code);
  symlinkSync(join(root, 'checks/node_modules'), join(folder, 'node_modules'));

  const model = scriptedModel(({ body, toolResults }) =>
    JSON.stringify(body.tools ?? []).includes('"refund"') && toolResults.length === 0
      ? { toolCalls: [{ name: 'refund', arguments: { orderId: 'A1', cents: 25_000 } }] }
      : 'Order A1 is refunded.',
  );
  const server = await serve(model);
  onTestFinished(server.close);

  async function run() {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--import', 'tsx', '--import', guard, 'agent.mts'],
      {
        cwd: folder,
        env: {
          OPENAI_BASE_URL: `${server.url}/v1`,
          OPENAI_API_KEY: 'none',
          OPENAI_AGENTS_DISABLE_TRACING: '1',
          MASTRA_TELEMETRY_DISABLED: '1',
        },
      },
    );
    return stdout;
  }
  return { code, model, run };
}

test("the README's example answers a second time without a request", async () => {
  const { model, run } = await open('README.md');

  expect(await run()).toContain('Order A1 is refunded.');
  expect(model.requests).toHaveLength(2);
  expect(await run()).toContain('Order A1 is refunded.');
  expect(model.requests).toHaveLength(2);
});

test('the quickstart pays once, although it is run twice', async () => {
  const { run } = await open('docs/guides/quickstart.md');

  const outputs = [await run(), await run()];
  expect(outputs.map((output) => output.match(/^Paying/gm)?.length ?? 0)).toEqual([1, 0]);
  for (const output of outputs) expect(output).toContain('Replayed: Order A1 is refunded.');
});

// The guide to debugging opens with a command, and the quickstart has its own test.
const guides = readdirSync(join(root, 'docs/guides')).filter(
  (name) => !['debugging.md', 'quickstart.md'].includes(name),
);

test.for(guides)('%s opens with a program that runs', async (name, { skip }) => {
  skip(!hasNode22 && ['mastra.md', 'openai-agents.md'].includes(name));
  const { code, run } = await open(`docs/guides/${name}`);

  expect(code).not.toMatch(/^declare /m);
  await expect(run()).resolves.toBeTypeOf('string');
});
