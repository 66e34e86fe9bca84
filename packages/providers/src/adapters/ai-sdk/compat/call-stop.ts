// The SDK makes a `tool-error` of whatever a tool throws, which a UI shows and stores as the call's
// result. It has no way for a tool to stop a run. But it reads the tool's `type` while it builds that
// part, outside its `try`. An error from there rejects `generateText`, and in a stream it is an error
// part, after which the call stays without a result. If the SDK stopped reading `type` there, the
// call would get a `tool-error` and the run would stop at its next step.
// Tested on ai 6.0.0, 6.0.347, 7.0.0 and 7.1.5.

import { isRunStop } from '@agentrig/internal/run-stop';
import { isPromiseLike } from '@agentrig/internal/unknown-values';
import type { Tool } from 'ai';
import { markAsNoOutput } from './error-marks.js';

/**
 * Changes a tool that a binding has made, so that what stops a durable run is not its result. Its
 * `execute` must give a promise or an async iterable.
 */
export function passRunStops(tool: Tool): void {
  const { execute } = tool;
  if (!execute) return;
  let { type } = tool;
  let pending: { readonly error: unknown } | undefined;

  function rethrow(error: unknown): Promise<never> {
    // Early releases of version 6 do not take the mark. In the first of them an error from `type`
    // would be an unhandled rejection, so there the call gets its `tool-error`.
    if (!isRunStop(error) || !markAsNoOutput(error)) return Promise.reject(error);
    // Between these two timers only this call's promises go on, so nobody else reads `type`.
    return new Promise((_, reject) => {
      setTimeout(() => {
        pending = { error };
        reject(error);
      });
      setTimeout(() => {
        pending = undefined;
      });
    });
  }

  async function* relay(outputs: AsyncIterable<unknown>): AsyncGenerator<unknown> {
    try {
      yield* outputs;
    } catch (error) {
      await rethrow(error);
    }
  }

  const stoppable: typeof execute = (input, options) => {
    const result = execute.call(tool, input, options);
    return isPromiseLike(result) ? result.then(undefined, rethrow) : relay(result);
  };
  Object.defineProperties(tool, {
    execute: { value: stoppable },
    type: {
      configurable: true,
      enumerable: Object.hasOwn(tool, 'type'),
      set(value) {
        type = value;
      },
      get() {
        const stop = pending;
        pending = undefined;
        if (stop) throw stop.error;
        return type;
      },
    },
  });
}
