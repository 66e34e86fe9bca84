import { untilAborted } from '@agentrig/internal/signals';
import { failureFrom } from '@agentrig/internal/tool-failure';
import type { ToolInvocation } from './call-options.js';
import { compiledSchema } from './compile-tool.js';
import { executeTool, isUnbounded, startTool } from './execute-tool.js';
import {
  type RawToolCall,
  type Reading,
  readArguments,
  readArgumentsWithSkips,
} from './read-arguments.js';
import type { AnyTool, ToolSchema } from './tool.js';
import type { ToolResult } from './tool-result.js';
import type { ToolRunHooks } from './tool-run-hooks.js';

type Runnable<Context> = Omit<AnyTool<Context>, 'schema'> & {
  readonly schema?: ToolSchema | undefined;
  /** Refuses `null` for an optional parameter, for a tool that will check the raw arguments again. */
  readonly refusesSkips?: boolean | undefined;
};

const NO_HOOKS = {
  beforeExecute: () => undefined,
  onResult: (result: ToolResult) => result,
  onThrow: (thrown: unknown) => Promise.reject(thrown),
};

/**
 * The pipeline behind `ToolRegistry` and the gate: parse, check, `beforeExecute`, execute.
 * Without a schema the arguments are passed on as they are. Rejects only for the caller's abort
 * and for a framework's control flow.
 *
 * @example
 * await runTool(weather, { arguments: '{"city":"Oslo"}' }, { toolName: weather.name, context });
 */
export function runTool<Context>(
  tool: Runnable<Context>,
  toolCall: RawToolCall,
  call: ToolInvocation<Context>,
  hooks: ToolRunHooks<Context> = NO_HOOKS,
): Promise<ToolResult> {
  const reading = read(tool, toolCall, call);
  if (!(reading instanceof Promise)) return proceed(tool, reading, call, hooks);
  return untilAborted(reading, call.signal)
    .catch((thrown) => failureFrom('validation', thrown, call.signal))
    .then(
      (awaited) => proceed(tool, awaited, call, hooks),
      (thrown) => hooks.onThrow(thrown),
    );
}

function read<Context>(
  { schema, align, refusesSkips }: Runnable<Context>,
  toolCall: RawToolCall,
  { signal }: ToolInvocation<Context>,
): Reading | Promise<Reading> {
  try {
    signal?.throwIfAborted();
    const compiled = schema && compiledSchema(schema, align);
    if (!compiled || align || refusesSkips) return readArguments(compiled, toolCall);
    return readArgumentsWithSkips(compiled, toolCall);
  } catch (thrown) {
    // A schema's transforms and refinements are the user's code.
    return Promise.reject(thrown);
  }
}

function proceed<Context>(
  tool: Runnable<Context>,
  reading: Reading,
  call: ToolInvocation<Context>,
  hooks: ToolRunHooks<Context>,
): Promise<ToolResult> {
  if (!reading.success) return end(Promise.resolve(reading), hooks);
  const args = reading.value;
  const takenOver = hooks.beforeExecute(args, (final, onAbandoned) =>
    executeTool(tool, args, final, onAbandoned),
  );
  if (takenOver) return end(takenOver, hooks);
  if (!isUnbounded(tool, call)) return end(executeTool(tool, args, call), hooks);
  // The plain case ends in a single step, since promises are most of what a call costs.
  return startTool(tool, args, call).then(
    (data) => hooks.onResult({ success: true, data }),
    (thrown) => end(failed(thrown), hooks),
  );
}

async function failed(thrown: unknown): Promise<ToolResult> {
  return failureFrom('execution', thrown, undefined);
}

function end<Context>(run: Promise<ToolResult>, hooks: ToolRunHooks<Context>): Promise<ToolResult> {
  return run.then(
    (result) => hooks.onResult(result),
    (thrown) => hooks.onThrow(thrown),
  );
}
