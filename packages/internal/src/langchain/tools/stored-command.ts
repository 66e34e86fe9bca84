import { invalidArgument } from '../../arguments.js';
import { isRecord, readProperty } from '../../unknown-values.js';

export interface CommandFields {
  readonly update?: unknown;
  readonly goto?: unknown;
  readonly graph?: unknown;
}

/** Data that merely looks like a command has no methods, and must never become one. */
export function isCommand(output: unknown): output is CommandFields {
  const hasMethod = typeof readProperty(output, '_updateAsTuples') === 'function';
  return hasMethod && readProperty(output, 'lg_name') === 'Command';
}

/** LangGraph knows a `Command` by these members, so one is rebuilt without loading LangGraph. */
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
