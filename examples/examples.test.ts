import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { hasNode22 } from '../packages/internal/src/testing/node-version.js';

const GUARD = '../packages/internal/src/testing/network-guard.ts';

const EXPECTED = {
  'agent-loop.ts': [
    /The gate told the model: .*cents: .*expected number/,
    /^Answer: \{"orderId":"A1","refundedCents":2500\}$/m,
    /^Cost: +\$0\.000\d*[1-9]/m,
    /^Trace: +spans 8, events \d+, errors 1,/m,
    /retry\.scheduled.*rate_limit[\s\S]*schema\.rejected[\s\S]*schema\.accepted/,
  ],
  'ai-sdk.ts': [
    /^Answer: \{"orderId":"A1","refundedCents":2500\}\nRequests: 5, refunds: 1$/m,
    /^Replayed: \{"orderId":"A1","refundedCents":2500\}\nRequests: 5, refunds: 1$/m,
  ],
  'cost-tracking.ts': [/^3 calls made, 7 refused$/m, /^\$0\.01359 spent, \$0\.00241 left$/m],
  'durable-run.ts': [
    /bank pays \$25\.\nProcess 1 is killed with SIGKILL/,
    /Process 2 .*\n.*whether it has paid: yes\.\n.*step 3.*\n.*"Order A1 is refunded, as re_1\."/,
    /^Refunds paid: 1\nModel requests: 3,/m,
  ],
  'langgraph.ts': [
    /^Live: Order A1 is refunded\.$/m,
    /^Replayed: Order A1 is refunded\.\n.*6 requests, .*paid out \[2500\]$/m,
  ],
  'mastra.ts': [
    /^Answer: \{"orderId":"A1","refundedCents":2500\}\nRequests: 5, refunds: 1$/m,
    /^Replayed: \{"orderId":"A1","refundedCents":2500\}\nRequests: 5, refunds: 1$/m,
  ],
  'openai-agents.ts': [
    /^Answer from Refunds: \{"orderId":"A1","refundedCents":2500\}\nRequests: 6, refunds: 1$/m,
    /^Replayed: \{"orderId":"A1","refundedCents":2500\}\nRequests: 6, refunds: 1$/m,
  ],
  'provider-loops.ts': [/^(.+: Order A1 is refunded\. \(refunds made: 1\)\n){6}$/],
  'structured-output.ts': [/^Acme billed \$42\.50 \(2 attempts\)$/m, /^Refused: .*cut off/m],
  'tool-calling.ts': [
    /^A good call: \{"city":"Oslo","celsius":-3\}$/m,
    /^A missing argument: \{"error":.*city/m,
    /^An unknown tool: \{"error":.*get_weather/m,
    /^Cut-off JSON: \{"error":.*cut off/m,
    /^A tool that throws: \{"error":.*no station in Atlantis/m,
  ],
};

const NEEDING_NODE_22 = ['mastra.ts', 'openai-agents.ts'];

test('every example is listed here', () => {
  const files = readdirSync(import.meta.dirname).filter((file) => /^[\w-]+\.ts$/.test(file));
  expect(files.sort()).toEqual(Object.keys(EXPECTED).sort());
});

test.for(Object.entries(EXPECTED))(
  '%s runs offline on the built packages',
  async ([file, patterns], { skip }) => {
    skip(NEEDING_NODE_22.includes(file) && !hasNode22, 'It needs Node 22 or later.');
    const args = ['--import', 'tsx', '--import', GUARD, file];
    const { stdout } = await promisify(execFile)(process.execPath, args, {
      cwd: import.meta.dirname,
    });
    for (const pattern of patterns) expect(stdout).toMatch(pattern);
  },
);
