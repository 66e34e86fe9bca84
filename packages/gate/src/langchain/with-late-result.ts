import type { Runnable } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton as ambient } from '@langchain/core/singletons';
import { DynamicStructuredTool } from '@langchain/core/tools';

/**
 * What LangChain's `tool()` makes drops its result once `signal` has aborted, so a `once` key would
 * stay unresolved though its call went through. This copy hides the signal from that wrapper, and
 * leaves it in the ambient config, from which the wrapper hands it on to the tool's own function.
 */
export function withLateResult(tool: Runnable, signal: AbortSignal): Runnable {
  if (!isMadeByTool(tool)) return tool;
  const func: DynamicStructuredTool['func'] = (input, run, config) =>
    ambient.runWithConfig(config, () => {
      // Without LangGraph there may be no ambient config, and a tool's own timeout is another signal.
      const isHandedOn = ambient.getRunnableConfig()?.signal === signal;
      return tool.func(input, run, isHandedOn ? { ...config, signal: undefined } : config);
    });
  return Object.create(tool, { func: { value: func } });
}

/** Nothing but its source tells the wrapper from a user's `func`, which needs the signal as given. */
function isMadeByTool(tool: Runnable): tool is DynamicStructuredTool {
  if (Object.getPrototypeOf(tool) !== DynamicStructuredTool.prototype) return false;
  return String(Reflect.get(tool, 'func')).includes('.runWithConfig(');
}
