// An integration's `caller` keeps to `maxConcurrency` with a queue, which starts each request in the
// async context of the one before it. A client that has `rig.fetch` would send it in another run.
// If an integration uses its `caller` in another way, its queued calls may stray from their run.
// Tested on @langchain/core 1.5.1.

import { bindToContext } from '@agentrig/internal/capture-context';

/** The arguments of `call` or `callWithOptions`, with the request kept in its caller's context. */
export function inCallersContext<Args extends unknown[]>(args: Args): Args {
  return args.map((arg) =>
    typeof arg === 'function' ? bindToContext(arg as () => unknown) : arg,
  ) as Args;
}
