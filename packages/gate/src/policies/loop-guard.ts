import { canonicalJson } from '@agentrig/internal/canonical-json';
import { failure } from '@agentrig/internal/tool-failure';
import type { ToolResult } from '@agentrig/tools';
import { digest } from '../digest.js';
import type { GatedCall } from '../gated-call.js';

/** Stops a call that keeps giving the same result. Each call has its own count, so cycles do too. */
export async function withLoopGuard<Context>(
  call: GatedCall<Context>,
  maxRepeats: number,
  next: () => Promise<ToolResult>,
): Promise<ToolResult> {
  const { repeats } = call.gate.store;
  const { toolName, tenant, scope, turn } = call.invocation;
  const what = digest(canonicalJson([toolName, parsedIfJson(call.toolCall.arguments) ?? {}]));
  const id = JSON.stringify([tenant, scope, what]);
  const token = crypto.randomUUID();

  const refusedTurns = await call.ifStoreAnswers(
    repeats.begin(id, { token, turn: turn ?? token, maxRepeats }),
  );
  if (refusedTurns) {
    const error = `[Loop Detected]: Tool '${toolName}' was already called ${maxRepeats === 1 ? 'once' : `${maxRepeats} times`} with these arguments and nothing changed, so this call was not run. Do not repeat it: use the result you have, try something else, or answer.`;
    return { ...failure('loop', error), timesIgnored: refusedTurns - 1 };
  }

  let result: ToolResult | undefined;
  try {
    result = await next();
    return result;
  } finally {
    await call.ifStoreAnswers(repeats.end(id, token, result && digestOf(result)));
  }
}

function digestOf(result: ToolResult): string | undefined {
  if (result.success) return digest(canonicalJson(result.data));
  // These pass with time, and counting them would bar the call when it can at last run.
  if (result.reason === 'circuit-open' || result.reason === 'store-unavailable') return undefined;
  // An unknown outcome is worded one way when it arises and another from then on.
  return result.reason === 'outcome-unknown' ? result.reason : `!${digest(result.error)}`;
}

function parsedIfJson(raw: unknown): unknown {
  try {
    return typeof raw === 'string' ? JSON.parse(raw) : raw;
  } catch {
    return raw;
  }
}
