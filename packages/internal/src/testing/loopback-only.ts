const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

/** Wraps `fetch` so that a request for any other machine is refused before it is sent. */
export function loopbackOnly(send: typeof fetch): typeof fetch {
  return async (input, init) => {
    const { protocol, hostname } = new URL(input instanceof Request ? input.url : input);
    if (protocol === 'data:' || LOOPBACK_HOST.test(hostname)) return send(input, init);
    throw new Error(`Refused a request to ${hostname}: tests may only use loopback.`);
  };
}
