import { anySignal } from '@agentrig/internal/any-signal';
import type { ModelLayer } from '@agentrig/internal/model-layer';
import { checkOptions } from './check-options.js';
import { POLICY_CHECKS } from './policy-checks.js';
import { retryCall } from './retry-call.js';
import type { RetryPolicy } from './retry-policy.js';
import { retryStream } from './retry-stream.js';

/** Retries as a layer, which is what the bindings for each stack and `createRig` are built on. */
export function retryLayer(policy: RetryPolicy = {}): ModelLayer {
  checkOptions(policy, POLICY_CHECKS);
  return {
    call: (call, send) =>
      retryCall(({ signal }) => send(signal), {
        ...policy,
        signal: anySignal(policy.signal, call.signal),
      }),
    stream: (call, open) =>
      retryStream(({ signal }) => open(signal), {
        ...policy,
        signal: anySignal(policy.signal, call.signal),
        isContent: call.isContent,
        isFinal: call.isFinal,
        errorOf: call.errorOf,
      }),
  };
}
