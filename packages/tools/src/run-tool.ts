import { failureFrom } from '@agentrig/internal/tool-failure';
import { untilAborted } from '@agentrig/internal/until-aborted';
import type { ToolInvocation } from './call-options.js';
import { compiledSchema } from './compile-tool.js';
import { executeTool, type OnAbandoned } from './execute-tool.js';
import { type RawToolCall, readArguments } from './read-arguments.js';
import type { AnyTool, ToolSchema } from './tool.js';
import type { ToolResult } from './tool-result.js';

/**
 * Stands between checked arguments and the tool: it returns a result of its own, or calls `execute`.
 * After a timeout or an abort, `onAbandoned` receives the tool's promise, which may yet settle.
 */
export type BeforeToolExecute<Context = unknown> = (
  args: unknown,
  execute: (call: ToolInvocation<Context>, onAbandoned?: OnAbandoned) => Promise<ToolResult>,
) => Promise<ToolResult>;

/**
 * The pipeline behind `ToolRegistry` and the gate: parse, check, `beforeExecute`, execute.
 * Without a schema the arguments are passed on as they are. Rejects only for the caller's abort
 * and for a framework's control flow.
 *
 * @example
 * await runTool(weather, { arguments: '{"city":"Oslo"}' }, { toolName: weather.name, context });
 */
export function runTool<Context>(
  tool: Omit<AnyTool<Context>, 'schema'> & { readonly schema?: ToolSchema | undefined },
  toolCall: RawToolCall,
  call: ToolInvocation<Context>,
  beforeExecute?: BeforeToolExecute<Context>,
): Promise<ToolResult> {
  if (call.signal?.aborted) return Promise.reject(call.signal.reason);
  const schema = tool.schema && compiledSchema(tool.schema, tool.align);
  const reading = readSafely(schema, toolCall);

  const proceed = (read: Awaited<typeof reading>): Promise<ToolResult> => {
    if (!read.success) return Promise.resolve(read);
    if (!beforeExecute) return executeTool(tool, read.value, call);
    return beforeExecute(read.value, (final, onAbandoned) =>
      executeTool(tool, read.value, final, onAbandoned),
    );
  };

  // Not an async function: most schemas answer at once, and each await shows in a call's cost.
  if (!(reading instanceof Promise)) return proceed(reading);
  return untilAborted(reading, call.signal).then(proceed, (thrown) =>
    failureFrom('validation', thrown, call.signal),
  );
}

/** A schema's transforms and refinements are the user's code, and may throw. */
const readSafely: typeof readArguments = (schema, toolCall) => {
  try {
    return readArguments(schema, toolCall);
  } catch (thrown) {
    return Promise.reject(thrown);
  }
};
