import { expect, test, vi } from 'vitest';
import { loopbackOnly } from './loopback-only.js';
import { serve } from './serve.js';

test.each([
  'https://provider.invalid/v1',
  'http://127.0.0.1.invalid/',
  'http://localhost@x.invalid/',
])('refuses %s without sending it', async (url) => {
  const send = vi.fn();
  await expect(loopbackOnly(send)(url)).rejects.toThrow('tests may only use loopback');
  await expect(loopbackOnly(send)(new Request('https://provider.invalid'))).rejects.toThrow();
  expect(send).not.toHaveBeenCalled();
});

test('lets a loopback request through', async () => {
  const server = await serve(async (request) => new Response(await request.text()));
  const response = await fetch(server.url, { method: 'POST', body: 'echo' });
  expect(await response.text()).toBe('echo');
  await server.close();
});

test("stands in front of every test's fetch", async () => {
  // No host is named, so nothing could be sent even without the guard.
  await expect(fetch('file:///nothing')).rejects.toThrow('tests may only use loopback');
});
