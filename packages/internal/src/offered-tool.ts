import { defineMark, type Mark } from './mark.js';

/** What an adapter can see of the object behind a tool that a model is offered. */
export interface OfferedTool {
  /** The gates that its calls pass through, or that can stop a call which does not. */
  readonly gates: readonly object[];
  /** Set if the field that would name its gates may have been replaced since it was guarded. */
  readonly mayHaveOtherGates?: boolean | undefined;
  /** Set if no code of the application's runs for a call, as for a handoff or a tool with no `execute`. */
  readonly isNeverRun?: boolean | undefined;
  /** Set if its provider may run it, in which case a call is not among a reply's `calledTools`. */
  readonly mayBeHosted?: boolean | undefined;
}

/** The start of a tool that has a guarded copy, whether or not that copy was the caller. */
export interface ToolStart {
  /** The tool's name. */
  readonly name: string;
  /** Whether it was given a model's call, and not only arguments. */
  readonly isModelCall: boolean;
  /** Gives what to throw in place of `error`, so that the framework does not keep it as a result. */
  readonly asStop?: ((error: unknown) => unknown) | undefined;
}

/** A rig leaves this listener on its gate. It throws to keep the tool from running. */
export const ON_TOOL_START: Mark<(start: ToolStart) => void> =
  /* @__PURE__ */ defineMark('on-tool-start');

/** On a framework's tool: the gates and registries that its calls pass through. */
export function passesThroughMark(stack: string): Mark<readonly object[]> {
  return defineMark(`${stack}.passes-through`);
}
