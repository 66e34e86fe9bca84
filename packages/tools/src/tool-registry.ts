import {
  checkCount,
  checkFunction,
  checkOptionNames,
  invalidArgument,
  mustBe,
} from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  type Provider,
  type ToolSpecOptions,
  type ToolSpecs,
  toolSpecs,
} from '@agentrig/providers';
import {
  type CallOptions,
  type CallOptionsParameter,
  invocationOf,
  type ToolInvocation,
} from './call-options.js';
import { addTool } from './compile-tool.js';
import type { RawToolCall } from './read-arguments.js';
import { runTool } from './run-tool.js';
import type { AnyTool } from './tool.js';
import { ToolCallError } from './tool-call-error.js';
import { failure, masked, unknownToolHint } from './tool-failure.js';
import type { ToolFailure, ToolResult } from './tool-result.js';
import { MIN_RESULT_CHARS, toolResultText } from './tool-result-text.js';

/** Ignored here, these would let a side effect run twice, or unapproved. */
const GATE_POLICIES = ['once', 'approve'];

/** Options of `ToolRegistry`. */
export interface ToolRegistryOptions<Context = unknown> {
  /**
   * Returns the error text that the model sees, or `undefined` to keep the original. If it throws,
   * the model is told only that the call failed.
   */
  readonly maskError?:
    | ((failure: ToolFailure, call: ToolInvocation<Context>) => string | undefined)
    | undefined;
  /**
   * The most characters of a result that the model sees, and at least 200. A longer result becomes
   * `{"truncated":true,"note":…,"start":…}`. Default: 100,000.
   */
  readonly maxResultChars?: number | undefined;
  /**
   * Makes `dispatch` throw a `ToolCallError` instead of returning `{"error": …}`. You can also pass
   * it to a single `dispatch`. Default: `false`.
   */
  readonly throwOnError?: boolean | undefined;
}

type DispatchOptions = Pick<ToolRegistryOptions, 'throwOnError'>;
type NamedCall = RawToolCall & {
  /** The name under which the tool is registered. */
  readonly name: string;
};

/**
 * A set of tools, to describe to a model and to run its calls.
 *
 * @example
 * const registry = new ToolRegistry([weather]);
 * const response = await openai.chat.completions.create({ model, messages, tools: registry.specs('openai') });
 * const content = await registry.dispatch('get_weather', '{"city":"Oslo"}');
 */
export class ToolRegistry<Context = unknown> {
  /** The option of the same name. */
  readonly maxResultChars: number | undefined;
  readonly #tools = new Map<string, AnyTool<Context>>();
  readonly #options: ToolRegistryOptions<Context>;

  constructor(tools: Iterable<AnyTool<Context>> = [], options: ToolRegistryOptions<Context> = {}) {
    if (typeof tools?.[Symbol.iterator] !== 'function') throw mustBe('tools', 'an array', tools);
    checkOptionNames('ToolRegistry', options, ['maskError', 'maxResultChars', 'throwOnError']);
    checkFunction('maskError', options.maskError);
    checkCount('maxResultChars', options.maxResultChars, MIN_RESULT_CHARS);
    this.maxResultChars = options.maxResultChars;
    this.#options = options;
    for (const tool of tools) this.register(tool);
  }

  /** The tools, in the order in which they were added. */
  get tools(): AnyTool<Context>[] {
    return [...this.#tools.values()];
  }

  /** Adds a tool. Throws if it is unusable or its name is taken. */
  register(tool: AnyTool<Context>): this {
    const policy = GATE_POLICIES.find((name) => readProperty(tool, name) !== undefined);
    if (policy) {
      throw invalidArgument(
        `Tool '${tool.name}' has ${policy}, which only a gate applies. Pass it to registerTool of an AgenticGate, or of rig.gate.`,
      );
    }
    addTool(this.#tools, tool);
    return this;
  }

  /** The value of a request's `tools` field, in the provider's dialect. */
  specs<P extends Provider>(provider: P, options?: ToolSpecOptions): ToolSpecs<P> {
    return toolSpecs(provider, this.#tools.values(), options);
  }

  /**
   * Runs a call, and returns a failure as a result. It rejects only when the caller aborts, or for
   * a framework's control flow, such as LangGraph's `interrupt()`.
   */
  execute(toolCall: NamedCall, ...options: CallOptionsParameter<Context>): Promise<ToolResult>;
  execute(toolCall: NamedCall, options?: CallOptions<Context>): Promise<ToolResult> {
    return this.#execute(toolCall, options);
  }

  /** As `execute`, but gives JSON text for the model. A failure is `{"error": …}`. */
  dispatch(
    name: string,
    rawArguments?: unknown,
    ...options: CallOptionsParameter<Context, DispatchOptions>
  ): Promise<string>;
  async dispatch(
    name: string,
    rawArguments?: unknown,
    options?: CallOptions<Context> & DispatchOptions,
  ): Promise<string> {
    const result = await this.#execute({ name, arguments: rawArguments }, options);
    const throwOnError = options?.throwOnError ?? this.#options.throwOnError;
    if (!result.success && throwOnError) throw new ToolCallError(name, result);
    return toolResultText(result, this.maxResultChars);
  }

  async #execute(toolCall: NamedCall, options: CallOptions<Context> = {}): Promise<ToolResult> {
    options.signal?.throwIfAborted();
    const call = {
      ...invocationOf(toolCall.name, toolCall.id, options),
      ...keyFor(toolCall, options),
    };
    const tool = this.#tools.get(toolCall.name);
    const result = tool ? await runTool(tool, toolCall, call) : this.#unknown(toolCall.name);
    const { maskError } = this.#options;
    return result.success || !maskError ? result : masked(result, call, maskError);
  }

  #unknown(name: string): ToolFailure {
    const hint = unknownToolHint(name, [...this.#tools.keys()]);
    return failure('unregistered', `Unknown tool '${name}'. ${hint}`);
  }
}

/** A gate in front of the registry passes its invocation on. The key in it is for that tool alone. */
function keyFor(
  { name }: NamedCall,
  { toolName, idempotencyKey, uniqueKey }: Partial<ToolInvocation>,
): Pick<ToolInvocation, 'idempotencyKey' | 'uniqueKey'> {
  if (toolName !== name) return {};
  return {
    ...(idempotencyKey !== undefined && { idempotencyKey }),
    ...(uniqueKey && { uniqueKey }),
  };
}
