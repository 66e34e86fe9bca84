// A tool may return LangGraph's `Command`. LangGraph is not a peer of ours, so a command is recognized
// and rebuilt by the private members that LangGraph itself knows it by.
// Tested on @langchain/langgraph 1.7.5.
// If those members change, there is a warning.

import { invalidArgument } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import { warnOnce } from '../../warn-once.js';

interface CommandFields {
  readonly update?: unknown;
  readonly goto?: unknown;
  readonly graph?: unknown;
}

/** Data that merely looks like a command has no methods, and must never become one. */
export function isCommand(output: unknown): output is CommandFields {
  if (!isRecord(output) || output.lg_name !== 'Command') return false;
  if (typeof output._updateAsTuples === 'function') return true;
  if (Object.getPrototypeOf(output) !== Object.prototype) {
    warnOnce(
      "agentrig does not recognize this version of LangGraph's Command, so a repeat or a replay of the tool will give it as text. Update agentrig.",
    );
  }
  return false;
}

export class StoredCommand implements CommandFields {
  readonly lg_name = 'Command';
  readonly lc_direct_tool_output = true;
  readonly update: unknown;
  readonly goto: unknown;
  readonly graph: unknown;

  constructor({ update, goto = [], graph }: CommandFields) {
    if ([goto].flat().some((target) => typeof target !== 'string')) {
      throw invalidArgument(
        'This tool ran before, but its Command holds a Send, which cannot be repeated or replayed. Have it go to a node by name.',
      );
    }
    this.update = update;
    this.goto = goto;
    this.graph = graph;
  }

  _updateAsTuples(): unknown[] {
    const { update } = this;
    if (isRecord(update)) return Object.entries(update);
    const isPairs = Array.isArray(update) && update.every((pair) => pair?.length === 2);
    return isPairs ? update : [['__root__', update]];
  }
}
