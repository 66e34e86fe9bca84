import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';

export interface LoopbackServer {
  /** Such as `http://127.0.0.1:41234`, with no trailing slash. */
  readonly url: string;
  close(): Promise<void>;
}

/** Starts an HTTP server on a free loopback port. */
export async function listen(listener: RequestListener): Promise<LoopbackServer> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Puts a `fetch` function behind a real socket. If it or its body fails, the connection is reset. */
export function serve(handle: (request: Request) => Response | Promise<Response>) {
  return listen(async (incoming, outgoing) => {
    const hangUp = new AbortController();
    outgoing.once('close', () => hangUp.abort());
    try {
      const body = await buffer(incoming);
      const response = await handle(
        new Request(`http://${incoming.headers.host}${incoming.url}`, {
          method: incoming.method,
          headers: Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]),
          body: body.length > 0 ? body : null,
          signal: hangUp.signal,
        }),
      );
      outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
      await pipeline(response.body ? Readable.fromWeb(response.body) : [], outgoing);
    } catch {
      outgoing.destroy();
    }
  });
}
