import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

type Link = 'up' | 'down' | 'loses-replies';

/** A way to a test's server that can be cut, while the server itself keeps running. */
export async function startProxy(
  serverUrl: string,
): Promise<{ url: string; set(link: Link): void }> {
  const target = new URL(serverUrl);
  const sockets = new Set<Socket>();
  let state: Link = 'up';
  const server = createServer((near) => {
    if (state === 'down') return void near.destroy();
    const far = connect(Number(target.port), target.hostname);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).on('data', (reply) => state === 'up' && near.write(reply));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const set = (link: Link): void => {
    state = link;
    if (link === 'down') for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    set('down');
    server.close();
  });
  const url = Object.assign(new URL(target), { port: (server.address() as AddressInfo).port });
  return { url: url.href, set };
}
