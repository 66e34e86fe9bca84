import { causesOf } from '@agentrig/internal/causes';
import { isControlFlow, readProperty } from '@agentrig/internal/unknown-values';
import type { ToolResult } from '@agentrig/tools';
import { type ToolRunHooks, withCauseOf } from '@agentrig/tools/internal';
import type { PolicedTool } from '../../combine-policies.js';
import { report } from '../../gated-call.js';
import type { HeldKey } from './held-key.js';
import { outcomeUnknown } from './once-failures.js';

export type Execute<Context> = Parameters<ToolRunHooks<Context>['beforeExecute']>[1];

/** Runs the tool under its claim, and ends the claim according to what is known of the outcome. */
export async function executeHeld<Context>(
  held: HeldKey<Context>,
  tool: PolicedTool<Context>,
  execute: Execute<Context>,
): Promise<ToolResult> {
  const { call } = held;
  const invocation = { ...call.invocation, idempotencyKey: held.id.key };

  async function changedNothing(thrown: unknown): Promise<boolean> {
    if (isControlFlow(thrown)) return isInterrupt(thrown);
    try {
      return (await tool.isHarmless?.(thrown, invocation)) === true;
    } catch {
      return false;
    }
  }

  async function awaitLateResult(work: Promise<unknown>): Promise<void> {
    const [late] = await Promise.allSettled([work]);
    if (late.status === 'fulfilled') await held.complete(late.value);
    else if (echoesAbort(late.reason, invocation.signal)) return;
    else if (await changedNothing(late.reason)) await held.release();
    else return;
    report(call, { type: 'gate.late_result', happened: late.status === 'fulfilled' });
  }

  if (invocation.signal?.aborted) {
    await held.release();
    throw invocation.signal.reason;
  }
  held.keepAlive();
  call.started = true;
  let result: ToolResult;
  try {
    result = await execute(invocation, (work) => void awaitLateResult(work));
  } catch (thrown) {
    // The reason for an abort can be anything, and says nothing of how far the tool has come.
    await (!invocation.signal?.aborted && isInterrupt(thrown) ? held.release() : held.abandon());
    throw thrown;
  }

  if (result.success) await held.complete(result.data);
  else if (result.reason === 'execution' && (await changedNothing(result.cause)))
    await held.release();
  else {
    await held.abandon();
    const what = `Tool '${tool.name}' started and did not finish (${result.error}).`;
    return withCauseOf(result, outcomeUnknown(what));
  }
  return result;
}

/** LangGraph's other control flow leaves a tool that may have done its work. */
function isInterrupt(thrown: unknown): boolean {
  const name = readProperty(thrown, 'name');
  return isControlFlow(thrown) && name !== 'ParentCommand' && name !== 'GraphDrained';
}

/** A request that our own signal cut short may well have reached its service. */
function echoesAbort(thrown: unknown, signal: AbortSignal | undefined): boolean {
  return causesOf(thrown).some((cause) => {
    const name = readProperty(cause, 'name');
    return (
      name === 'AbortError' ||
      name === 'TimeoutError' ||
      (signal?.aborted && cause === signal.reason)
    );
  });
}
