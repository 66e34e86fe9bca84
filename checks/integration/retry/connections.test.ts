import type { RequestListener } from 'node:http';
import { listen } from '@agentrig/internal/testing/serve';
import { classifyError, retryCall } from '@agentrig/retry';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { CLIENTS, thrownBy } from './clients.js';

async function urlOf(listener: RequestListener): Promise<string> {
  const server = await listen(listener);
  onTestFinished(server.close);
  return server.url;
}

describe.each(CLIENTS)('$name', ({ name, ask }) => {
  const transient = { kind: 'transient', retryable: true };

  it('a refused connection is transient', async () => {
    const server = await listen(() => {});
    await server.close();
    expect(classifyError(await thrownBy(ask(server.url)))).toMatchObject(transient);
  });

  it.each(['resetAndDestroy', 'destroy'] as const)('a socket ended by %s is too', async (end) => {
    const url = await urlOf(({ socket }) => socket[end]());
    expect(classifyError(await thrownBy(ask(url)))).toMatchObject(transient);
  });

  it("the client's own timeout is a timeout, unless it looks just like an abort", async () => {
    const error = await thrownBy(ask(await urlOf(() => {}), { timeout: 50 }));
    expect(classifyError(error).kind).toBe(name === 'google' ? 'aborted' : 'timeout');
  });

  it("a user's abort is final", async () => {
    const controller = new AbortController();
    const url = await urlOf(() => controller.abort());
    const error = await thrownBy(ask(url, { signal: controller.signal }));
    expect(classifyError(error)).toMatchObject({ kind: 'aborted', retryable: false });
  });

  it('attemptTimeoutMs ends the request and is retried, whatever the client calls it', async () => {
    const url = await urlOf(() => {});
    const requests: Promise<unknown>[] = [];
    const call = vi.fn(({ signal }) => {
      requests.push(ask(url, { signal }));
      return requests.at(-1);
    });
    const policy = { maxAttempts: 2, attemptTimeoutMs: 50, baseDelayMs: 0 };
    expect(classifyError(await thrownBy(retryCall(call, policy))).kind).toBe('timeout');
    expect(await Promise.all(requests.map(thrownBy))).toHaveLength(2);
  });
});
