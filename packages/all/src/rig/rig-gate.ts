import {
  AgenticGate,
  type GateOptions,
  type GuardedTool,
  type ToolDefinition,
} from '@agentrig/gate';
import { KNOWS_CALLER } from '@agentrig/internal/knows-caller';
import type { CallOptions, RawToolCall, ToolResult, ToolSchema } from '@agentrig/tools';

type NamedCall = RawToolCall & { readonly name: string };

/** Stands around one call. `gated` is the gate's own handling of it. */
export type AroundCall = <Data>(
  toolCall: NamedCall,
  options: CallOptions,
  gated: (options: CallOptions) => Promise<ToolResult<Data>>,
) => Promise<ToolResult<Data>>;

/** What the rig adds to its gate. */
interface GateHooks {
  onTool(name: string): void;
  readonly around: AroundCall;
}

/** A gate whose every call passes through the rig first. */
export class RigGate extends AgenticGate {
  readonly #hooks: GateHooks;

  constructor(options: GateOptions, hooks: GateHooks) {
    super(options);
    this.#hooks = hooks;
    Object.assign(this, KNOWS_CALLER.with(true));
  }

  override registerTool<const S extends ToolSchema>(tool: ToolDefinition<S>): this {
    super.registerTool(tool);
    this.#hooks.onTool(tool.name);
    return this;
  }

  override interceptAndExecute(
    name: string,
    rawArguments?: unknown,
    options?: CallOptions,
  ): Promise<ToolResult> {
    return this.execute({ name, arguments: rawArguments }, options);
  }

  override execute(toolCall: NamedCall, options: CallOptions = {}): Promise<ToolResult> {
    return this.#hooks.around(toolCall, options, (scoped) => super.execute(toolCall, scoped));
  }

  override guard<Data>(
    tool: GuardedTool<Data>,
    toolCall: RawToolCall,
    options: CallOptions = {},
  ): Promise<ToolResult<Data>> {
    this.#hooks.onTool(tool.name);
    const named = { ...toolCall, name: tool.name };
    return this.#hooks.around(named, options, (scoped) => super.guard(tool, toolCall, scoped));
  }
}
