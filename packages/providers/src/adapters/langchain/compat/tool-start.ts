// A graph may bind one object to its model and give another to its tool node, so only a tool's start
// shows whether a call went through its guarded copy. Every `StructuredTool` starts in its protected
// `_call`. A callback would hear of that too, but could not stop it without logging an error.
// Tested on @langchain/core 1.5.1.
// If `_call` goes away, a guarded graph is reported as unguarded.

import { ON_TOOL_START } from '@agentrig/internal/offered-tool';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { Runnable } from '@langchain/core/runnables';
import { graphStop } from './graph-stop.js';

const WATCHERS = /* @__PURE__ */ Symbol.for('agentrig.langchain.start-watchers.v1');

interface WatchedTool extends Runnable {
  /** Weak, since a tool may outlive any number of rigs. */
  readonly [WATCHERS]?: Set<WeakRef<object>>;
  _call?(input: unknown, run: unknown, config: unknown): unknown;
}

/** Tells a rig's gate whenever the tool starts. Any other gate leaves the tool untouched. */
export function watchStarts(tool: WatchedTool, gate: object): void {
  if (!ON_TOOL_START.readFrom(gate) || watchersOf(tool).includes(gate)) return;
  if (!tool[WATCHERS]) interceptStarts(tool);
  tool[WATCHERS]?.add(new WeakRef(gate));
}

/** The gates that hear of the tool's starts. */
export function watchersOf({ [WATCHERS]: watchers }: WatchedTool): object[] {
  return [...(watchers ?? [])].flatMap((watcher) => {
    const gate = watcher.deref();
    if (!gate) watchers?.delete(watcher);
    return gate ?? [];
  });
}

function interceptStarts(tool: WatchedTool): void {
  const start = tool._call;
  if (typeof start !== 'function' || !Object.isExtensible(tool)) return;
  const _call: typeof start = function (this: WatchedTool, input, run, config) {
    const isModelCall = readProperty(config, 'toolCall') !== undefined;
    const asStop = (error: unknown): Error => graphStop(error, config);
    for (const gate of watchersOf(this)) {
      ON_TOOL_START.readFrom(gate)?.({ name: this.getName(), isModelCall, asStop });
    }
    return start.call(this, input, run, config);
  };
  Object.defineProperties(tool, {
    [WATCHERS]: { value: new Set() },
    _call: { value: _call, writable: true, configurable: true },
  });
}
