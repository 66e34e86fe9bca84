import assert from 'node:assert/strict';
import { listen } from '@agentrig/internal/testing/serve';
import { classifyError, type ErrorKind } from '@agentrig/retry';
import { CLIENTS, type Client, type Sdk, thrownBy } from '../../retry/clients.js';
import { type Score, type Scorer, scoreEach } from '../scorer.js';

interface Case {
  readonly id: string;
  readonly sdk: Sdk;
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: unknown;
  readonly expect: { kind: ErrorKind; retryable: boolean; retryAfterMs?: number };
}

const HINT_TOLERANCE_MS = 1000;

export const score: Scorer<Case> = async (cases) => {
  const unserved = cases.find(({ sdk }) => !CLIENTS.some((client) => client.sdk === sdk));
  assert(!unserved, `No client speaks the format of ${unserved?.id}.`);
  const scores: Score[] = [];
  for (const part of new Set(CLIENTS.map(({ layer }) => layer))) {
    const pairs = cases.flatMap((testCase) =>
      CLIENTS.filter(({ layer, sdk }) => layer === part && sdk === testCase.sdk).map((client) => ({
        ...testCase,
        client,
      })),
    );
    scores.push({ part, ...(await scoreEach(pairs, (pair) => check(pair, pair.client))) });
  }
  return scores;
};

async function check(testCase: Case, client: Client): Promise<void> {
  const { expect, headers, status } = testCase;
  const actual = classifyError(await receive(testCase, client));
  assert.deepEqual(
    { kind: actual.kind, retryable: actual.retryable, status: actual.status },
    { kind: expect.kind, retryable: expect.retryable, status },
    `got ${JSON.stringify(actual)}, expected ${JSON.stringify(expect)}`,
  );
  const hintWasDropped =
    client.dropsHeaders && Object.keys(headers).some((name) => /retry-after/i.test(name));
  if (hintWasDropped && actual.retryAfterMs === undefined) return;
  const offByMs = Math.abs((actual.retryAfterMs ?? NaN) - (expect.retryAfterMs ?? NaN));
  assert(
    actual.retryAfterMs === expect.retryAfterMs || offByMs <= HINT_TOLERANCE_MS,
    `got a wait of ${actual.retryAfterMs}, expected ${expect.retryAfterMs}`,
  );
}

/** What the client throws when a server answers with this case. */
async function receive({ status, headers, body }: Case, client: Client): Promise<unknown> {
  const isText = typeof body === 'string';
  const server = await listen((request, response) => {
    request.resume();
    response.setHeader('content-type', isText ? 'text/plain' : 'application/json');
    response.writeHead(status, headers).end(isText ? body : JSON.stringify(body));
  });
  try {
    return await thrownBy(client.ask(server.url));
  } finally {
    await server.close();
  }
}
