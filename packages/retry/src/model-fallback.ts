import type { ModelFallback } from '@agentrig/internal/model-fallback';
import { streamWithAnySignal, withAnySignal } from '@agentrig/internal/signals';
import { streamWithFallback, withFallback } from './fallback.js';
import { checkOptions, FALLBACK_CHECKS, type FallbackOptions } from './options.js';

/** The decisions of `withFallback` and `streamWithFallback`, for any stack's adapter. */
export function modelFallback(options: FallbackOptions = {}): ModelFallback {
  checkOptions(options, FALLBACK_CHECKS);
  return {
    call: (candidates, callerSignal) =>
      withAnySignal(options.signal, callerSignal, (signal) =>
        withFallback(candidates, { ...options, signal }),
      ),
    stream: (candidates, stream) =>
      streamWithAnySignal(options.signal, stream.signal, (signal) =>
        streamWithFallback(candidates, { ...options, ...stream, signal }),
      ),
  };
}
