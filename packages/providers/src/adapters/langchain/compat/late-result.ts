// LangChain's `tool()` wraps the user's function in one that drops its result once the call's signal
// has aborted. A `once` key would then stay unresolved although its call went through.
// Tested on @langchain/core 1.5.1. Upstream: https://github.com/langchain-ai/langchainjs/issues/8570

import { onAbort } from '@agentrig/internal/signals';
import { CallbackManagerForToolRun } from '@langchain/core/callbacks/manager';
import type { Runnable, RunnableConfig } from '@langchain/core/runnables';
import { DynamicStructuredTool, tool as makeTool } from '@langchain/core/tools';
import { warnOnce } from '../../warn-once.js';

type ToolFunction = DynamicStructuredTool['func'];

/**
 * Nothing public tells that wrapper from a `func` of the user's own, which must hear the abort. It
 * is known by what it does before it first waits: it reads the signal to listen to it, asks for the
 * child callbacks, and then copies the config for the user's function.
 */
const WRAPPER_STEPS = ['read signal', 'get child', 'copy config', 'read signal'] as const;

let hasChecked = false;

/** A copy of the tool whose function is aborted by `signal`, but whose result is never dropped. */
export function withLateResult(tool: Runnable, signal: AbortSignal): Runnable {
  if (!isDynamicTool(tool)) return tool;
  if (!hasChecked) checkAssumption();
  const func: ToolFunction = (input, run, config) =>
    // A timeout of LangChain's own makes another signal, and must still end the call.
    config?.signal === signal && !signal.aborted
      ? callHidingAbort((...watched) => tool.func(input, ...watched), signal, config, run)
      : tool.func(input, run, config);
  return Object.create(tool, { func: { value: func } });
}

/** The wrapper gets a signal that never aborts, and only its copy of the config gets the real one. */
function callHidingAbort<Result>(
  func: (run: CallbackManagerForToolRun, config: RunnableConfig) => Result,
  signal: AbortSignal,
  config: RunnableConfig,
  run = new CallbackManagerForToolRun(crypto.randomUUID(), [], [], [], [], {}, {}),
): Result {
  const standIn = new AbortController();
  let stepsSeen = 0;
  let hasReturned = false;
  const isWrapper = (): boolean => stepsSeen === WRAPPER_STEPS.length;
  function see(step: (typeof WRAPPER_STEPS)[number]): void {
    if (!hasReturned && step === WRAPPER_STEPS[stepsSeen]) stepsSeen++;
  }

  const withSignal = {
    ...config,
    get signal(): AbortSignal {
      if (hasReturned) return isWrapper() ? standIn.signal : signal;
      see('read signal');
      return isWrapper() ? signal : standIn.signal;
    },
  };
  const watchedConfig = new Proxy(withSignal, {
    ownKeys(target) {
      see('copy config');
      return Reflect.ownKeys(target);
    },
  });
  function getChild(tag?: string): ReturnType<typeof run.getChild> {
    see('get child');
    return run.getChild(tag);
  }

  const result = func(Object.create(run, { getChild: { value: getChild } }), watchedConfig);
  hasReturned = true;
  if (stepsSeen > 0 && !isWrapper()) {
    const stop = onAbort(signal, () => standIn.abort(signal.reason));
    Promise.resolve(result).then(stop, stop);
  }
  return result;
}

/** A subclass may have private fields, which a copy would lack. */
function isDynamicTool(tool: Runnable): tool is DynamicStructuredTool {
  return Object.getPrototypeOf(tool) === DynamicStructuredTool.prototype;
}

/** Aborts a tool that does nothing, and warns unless it hears the abort and keeps its result. */
function checkAssumption(): void {
  hasChecked = true;
  const controller = new AbortController();
  const { signal } = controller;
  const probe = makeTool(async (_, config) => config.signal === signal, {
    name: 'probe',
    schema: { type: 'object' },
  });
  const result = callHidingAbort((...watched) => probe.func({}, ...watched), signal, { signal });
  controller.abort();
  const warn = (): void =>
    warnOnce(
      'With this version of @langchain/core, the result of a `once` tool that finishes after its timeout is lost, and its key stays unresolved. Update agentrig.',
    );
  Promise.resolve(result).then((gotSignal) => gotSignal || warn(), warn);
}
