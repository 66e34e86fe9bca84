// LangChain's `tool()` wraps the user's function in one that drops its result once the call's signal
// has aborted. A `once` key would then stay unresolved although its call went through.
// Tested on @langchain/core 1.5.1. Upstream: https://github.com/langchain-ai/langchainjs/issues/8570
// If `tool()` listens in another way, there is a warning and the key stays unresolved.

import { onAbort } from '@agentrig/internal/signals';
import { CallbackManagerForToolRun } from '@langchain/core/callbacks/manager';
import type { Runnable, RunnableConfig } from '@langchain/core/runnables';
import { type DynamicStructuredTool, tool as makeTool } from '@langchain/core/tools';
import { warnOnce } from '../../warn-once.js';

type ToolFunction = DynamicStructuredTool['func'];

/** What a function does with its arguments before it first waits. */
type Step = 'read signal' | 'listen' | 'get child' | 'copy config';

/**
 * Nothing public tells that wrapper from a `func` of the user's own, which must hear the abort. It
 * is known by its exact steps, up to where it copies the signal for the user's function. They are
 * learned from a tool that does nothing.
 */
let wrapperSteps: string | undefined;

let hasLearned = false;

/** A copy of the tool whose function is aborted by `signal`, but whose result is never dropped. */
export function withLateResult(tool: Runnable, signal: AbortSignal): Runnable {
  if (!isDynamicTool(tool)) return tool;
  if (!hasLearned) learnWrapperSteps();
  const isWrapper = (steps: string): boolean => steps === wrapperSteps;
  const func: ToolFunction = (input, run, config) =>
    // A timeout of LangChain's own makes another signal, and must still end the call.
    config?.signal === signal && !signal.aborted
      ? callHidingAbort(
          (...watched) => tool.func(input, ...watched),
          isWrapper,
          signal,
          config,
          run,
        )
      : tool.func(input, run, config);
  return Object.create(tool, { func: { value: func } });
}

/** The wrapper gets a signal that never aborts, and only its copy of the config gets the real one. */
function callHidingAbort<Result>(
  func: (run: CallbackManagerForToolRun, config: RunnableConfig) => Result,
  areWrapperSteps: (steps: string) => boolean,
  signal: AbortSignal,
  config: RunnableConfig,
  run = new CallbackManagerForToolRun(crypto.randomUUID(), [], [], [], [], {}, {}),
): Result {
  const standIn = new AbortController();
  const steps: Step[] = [];
  let hasReturned = false;
  let isWrapper = false;
  function see(step: Step): void {
    if (hasReturned || isWrapper) return;
    steps.push(step);
    isWrapper = areWrapperSteps(steps.join());
  }

  const listen = standIn.signal.addEventListener.bind(standIn.signal);
  standIn.signal.addEventListener = (...listener: Parameters<typeof listen>) => {
    see('listen');
    listen(...listener);
  };
  const withSignal = {
    ...config,
    get signal(): AbortSignal {
      if (hasReturned) return isWrapper ? standIn.signal : signal;
      see('read signal');
      return isWrapper ? signal : standIn.signal;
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
  if (steps.length > 0 && !isWrapper) {
    const stop = onAbort(signal, () => standIn.abort(signal.reason));
    Promise.resolve(result).then(stop, stop);
  }
  return result;
}

/** Of any copy of LangChain, but not a subclass: that may have private fields, which a copy would lack. */
function isDynamicTool(tool: Runnable): tool is DynamicStructuredTool {
  const toolClass: { readonly name: string; lc_name?(): string } = tool.constructor;
  return Object.hasOwn(toolClass, 'lc_name') && toolClass.lc_name?.() === 'DynamicStructuredTool';
}

/** Aborts a tool that does nothing, and warns unless it hears the abort and keeps its result. */
function learnWrapperSteps(): void {
  hasLearned = true;
  function learn(steps: string): boolean {
    if (/listen.*copy config,read signal$/.test(steps)) wrapperSteps = steps;
    return wrapperSteps !== undefined;
  }
  const controller = new AbortController();
  const { signal } = controller;
  const probe = makeTool(async (_, config) => config.signal === signal, {
    name: 'probe',
    schema: { type: 'object' },
  });
  const result = callHidingAbort((...watched) => probe.func({}, ...watched), learn, signal, {
    signal,
  });
  controller.abort();
  const warn = (): void =>
    warnOnce(
      'With this version of @langchain/core, the result of a `once` tool that finishes after its timeout is lost, and its key stays unresolved. Update agentrig.',
    );
  Promise.resolve(result).then((gotSignal) => gotSignal || warn(), warn);
}
