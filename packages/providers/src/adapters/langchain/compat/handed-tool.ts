// Before langchain 1.2.13, an agent ignores the tool that middleware hands on, and runs the one that
// it was given. A guard would then be passed by in silence, so there the given tool is made to turn
// to the one that was handed on. Tested on langchain 1.0.1, 1.2.12, 1.2.30 and 1.6.7.

import { invalidArgument } from '@agentrig/internal/arguments';
import { Runnable } from '@langchain/core/runnables';
import { withInvoke } from '../tools.js';
import { ambientConfig, withConfigurable } from './graph-task.js';

/** In the ambient `configurable`: for each given tool, the one that stands in for it in this call. */
const HANDED = /* @__PURE__ */ Symbol.for('agentrig.langchain.handed-tools.v1');

interface Configurable extends Record<string, unknown> {
  readonly [HANDED]?: ReadonlyMap<Runnable, Runnable>;
}

interface ToolRequest {
  readonly tool: unknown;
  readonly runtime: object;
}

const diverted = /* @__PURE__ */ new WeakSet<Runnable>();

/** Calls the handler of `wrapToolCall`, such that `tool` runs in place of the request's own. */
export function handOnTool<Request extends ToolRequest, Result>(
  request: Request,
  tool: Request['tool'],
  handler: (request: Request) => Result,
): Result {
  const { tool: given, runtime } = request;
  // The runtime gained this member some releases after agents began to run the tool they are handed.
  const isHonored = 'configurable' in runtime;
  if (isHonored || tool === given || !Runnable.isRunnable(given) || !Runnable.isRunnable(tool)) {
    return handler({ ...request, tool });
  }
  // It ends in a call of the given tool, which must not come back to it. That call goes on to what
  // earlier middleware handed on, which some of these versions do not show to the next.
  const earlier = handedFor(given);
  const handed = withInvoke(tool, (input, config) =>
    withHanded(given, earlier, () => tool.invoke(input, config)),
  );
  return withHanded(given, handed, () => {
    if (divert(given) && handedFor(given) === handed) return handler({ ...request, tool: handed });
    throw invalidArgument(
      `With this version of langchain, middleware cannot guard the tool '${given.getName()}'. Move to the latest langchain, or guard the tool itself with gateTools or rigTools.`,
    );
  });
}

/** Has the tool turn to the one that stands in for it, if any. Gives `false` if it cannot be changed. */
function divert(tool: Runnable): boolean {
  if (diverted.has(tool)) return true;
  const own = tool.invoke;
  const invoke: typeof own = function (this: Runnable, input, config) {
    return handedFor(tool)?.invoke(input, config) ?? own.call(this, input, config);
  };
  Reflect.defineProperty(tool, 'invoke', { value: invoke, writable: true, configurable: true });
  if (tool.invoke !== invoke) return false;
  diverted.add(tool);
  return true;
}

function handedFor(given: Runnable): Runnable | undefined {
  const configurable: Configurable | undefined = ambientConfig()?.configurable;
  return configurable?.[HANDED]?.get(given);
}

function withHanded<Result>(
  given: Runnable,
  handed: Runnable | undefined,
  work: () => Result,
): Result {
  function change(configurable: Configurable): Configurable {
    const tools = new Map(configurable[HANDED]);
    if (handed) tools.set(given, handed);
    else tools.delete(given);
    return { ...configurable, [HANDED]: tools };
  }
  return withConfigurable(change, {}, work);
}
