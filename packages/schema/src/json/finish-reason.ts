import { mustBe } from '@agentrig/internal/arguments';
import { Refusal } from './refusal.js';

/** `length`, `max_tokens`, `MAX_TOKENS`, `model_length`, `model_context_window_exceeded`… */
const OUT_OF_ROOM = /length|max.*tokens?|token.?limit|context|incomplete|truncated|error_limit/i;
const INTERRUPTED = /error|pause|abort|cancel|fail|time.?(?:out|limit)|insufficient|malformed/i;
const WITHHELD = /refusal|filter|safety|recitation|guardrail|block|prohibited|spii|sensitive/i;

/** A reply that did not end by the model's own choice may look whole and still lack its end. */
export function checkFinishReason(finishReason: unknown, length: number): Refusal | undefined {
  if (finishReason == null) return undefined;
  if (typeof finishReason !== 'string') throw mustBe('finishReason', 'a string', finishReason);
  if (OUT_OF_ROOM.test(finishReason)) {
    return new Refusal('truncated', length, 'the reply was cut off by the output limit');
  }
  if (WITHHELD.test(finishReason)) {
    return new Refusal('refused', length, `the answer was declined or filtered (${finishReason})`);
  }
  if (!INTERRUPTED.test(finishReason)) return undefined;
  return new Refusal('truncated', length, `the reply was interrupted (${finishReason})`);
}
