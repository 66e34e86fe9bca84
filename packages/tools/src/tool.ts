import type { RegExpEngine, Schema } from '@agentrig/schema';
import type { ToolInvocation } from './call-options.js';
import type { ToolArguments } from './tool-arguments.js';

/** JSON Schema, or any Standard Schema (Zod, Valibot, ArkType), of an object of arguments. */
export type ToolSchema = Exclude<Schema, boolean>;

/** A tool, with the types of its arguments, its result and the context that it needs. */
export interface Tool<S extends ToolSchema = ToolSchema, Data = unknown, Context = unknown> {
  /** A letter or `_`, then up to 63 letters, digits, `_` or `-`: what every provider accepts. */
  readonly name: string;
  /** Tells the model when to use the tool. Parameters are described in the schema. */
  readonly description?: string | undefined;
  /**
   * The schema of the arguments object: JSON Schema, or a Standard Schema. Zod 4.2 or later and
   * ArkType work as they are. Wrap a Valibot schema in `toStandardJsonSchema`.
   *
   * A `null` for an optional parameter that cannot be null is left out, because that is how a model
   * skips a parameter in OpenAI's strict mode.
   */
  readonly schema: S;
  /** Runs only with arguments that passed the schema. */
  execute(args: ToolArguments<S>, call: ToolInvocation<Context>): Data | PromiseLike<Data>;
  /**
   * How long `execute` may take before its signal is aborted and the call fails. It cannot stop a
   * tool that ignores the signal, or interrupt synchronous code. It does not cover a schema's
   * asynchronous refinements, though the caller's `signal` does. Default: no limit.
   */
  readonly timeoutMs?: number | undefined;
  /** Makes lossless conversions of arguments, such as `"42"` to `42`. Default: `false`. */
  readonly align?: boolean | undefined;
  /**
   * Runs a JSON Schema's patterns. With the default, `RegExp`, a bad pattern can block the process,
   * and no timeout interrupts it. Pass a linear-time engine for schemas that you did not write.
   */
  readonly regExp?: RegExpEngine | undefined;
}

/** Any tool that can run with this context, whatever its arguments are. */
export interface AnyTool<Context = unknown> extends Omit<Tool, 'execute'> {
  /** Runs the tool. Its arguments are typed `never` so that every tool fits. */
  readonly execute: (args: never, call: ToolInvocation<Context>) => unknown;
}
