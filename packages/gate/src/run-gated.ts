import { runTool, type ToolResult } from '@agentrig/tools';
import type { PolicedTool } from './combine-policies.js';
import type { GatedCall } from './gated-call.js';
import { approve } from './policies/approve.js';
import { awaitTurn, withBreaker } from './policies/breaker.js';
import { withLoopGuard } from './policies/loop-guard.js';
import type { Execute } from './policies/once/execute-held.js';
import { runOnce } from './policies/once/run-once.js';
import { validate } from './policies/validate.js';

/** The order of the policies: loop guard, breaker, schema, `validate`, `once`, `approve`, the tool. */
export function runGated<Context>(
  call: GatedCall<Context>,
  tool: PolicedTool<Context>,
): Promise<ToolResult> {
  const { circuitRules } = call.gate;
  const run = (): Promise<ToolResult> =>
    runTool(tool, call.toolCall, call.invocation, (args, execute) => {
      call.args = args;
      const isPlain = !tool.once && tool.validators.length === 0 && tool.approvers.length === 0;
      return isPlain ? executeInTurn(call, execute) : applyPolicies(call, tool, execute);
    });
  const guarded = circuitRules ? () => withBreaker(call, circuitRules, run) : run;
  return limitRepeats(call, tool.maxRepeats, guarded);
}

/** Applies the loop guard where there is a limit: the tool's own, or else the gate's. */
export function limitRepeats<Context>(
  call: GatedCall<Context>,
  toolLimit: number | undefined,
  next: () => Promise<ToolResult>,
): Promise<ToolResult> {
  const limit = toolLimit ?? call.gate.options.maxRepeats;
  return limit && Number.isFinite(limit) ? withLoopGuard(call, limit, next) : next();
}

async function applyPolicies<Context>(
  call: GatedCall<Context>,
  tool: PolicedTool<Context>,
  execute: Execute<Context>,
): Promise<ToolResult> {
  const invalid = await validate(call, tool);
  if (invalid) return invalid;
  if (tool.once) return runOnce(call, tool, execute);
  return (await approve(call, tool)) ?? executeInTurn(call, execute);
}

function executeInTurn<Context>(
  call: GatedCall<Context>,
  execute: Execute<Context>,
): Promise<ToolResult> {
  const start = (): Promise<ToolResult> => {
    call.started = true;
    return execute(call.invocation);
  };
  const held = awaitTurn(call);
  return held ? held.then((refusal) => refusal ?? start()) : start();
}
