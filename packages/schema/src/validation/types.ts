import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { MaybePromise } from './maybe-promise.js';

/** A JSON Schema document, draft-07 or 2020-12. */
export type JsonSchema = Record<string, unknown>;

/** Admits interfaces such as `JSONSchema7`, which lack the index signature of `JsonSchema`. */
interface DeclaredJsonSchema {
  readonly $schema?: unknown;
  readonly $ref?: unknown;
  readonly type?: unknown;
}

/** JSON Schema, or any Standard Schema (Zod, Valibot, ArkType). */
export type Schema = StandardSchemaV1 | JsonSchema | DeclaredJsonSchema | boolean;

/** The type of a value that passed `S`: a Standard Schema's output, and otherwise `unknown`. */
export type InferSchema<S> = S extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<S> : unknown;

/** One way in which a value breaks its schema. */
export interface Issue {
  /** Where, such as `$.items[2].amount`. The whole value is `$`. */
  readonly path: string;
  /** What is wrong there, such as `expected number, got string`. */
  readonly message: string;
}

/** The JSON Schema dialects that can be validated. */
export type JsonSchemaDraft = 'draft7' | 'draft2020-12';

/**
 * Compiles a regular expression, as ajv's `code.regExp` does. `flags` is `'u'`, and `test` must look
 * for a match anywhere in the text.
 *
 * @example
 * const regExp: RegExpEngine = (pattern) => RE2JS.compile(RE2JS.translateRegExp(pattern));
 */
export type RegExpEngine = (
  pattern: string,
  flags: string,
) => {
  /** Whether the text holds a match. */
  test(text: string): boolean;
};

/** How a JSON Schema is read. A Standard Schema ignores these. */
export interface ValidateOptions {
  /** Defaults to the draft that `$schema` names, or else to the one the keywords belong to. */
  readonly draft?: JsonSchemaDraft | undefined;
  /** Whether `format` (`email`, `date-time`, `uuid`…) is checked. Defaults to `true`. */
  readonly formats?: boolean | undefined;
  /**
   * Runs `pattern` and `patternProperties`. The default, `RegExp`, backtracks, so a pattern such as
   * `^([a-z]+ ?)+$` can block the process. Pass a linear-time engine for schemas that you did not
   * write. Create it once, since validators are cached by engine. Formats do not use it.
   */
  readonly regExp?: RegExpEngine | undefined;
}

/** The schema's output value, or every violation. */
export type SchemaResult<Value> =
  | {
      /** What the schema outputs, which may differ from the input. */
      readonly value: Value;
      /** Never set for a valid value, so test it to tell the two cases apart. */
      readonly issues?: undefined;
    }
  | {
      /** Each way in which the value breaks the schema. */
      readonly issues: Issue[];
    };

/** What every kind of schema is turned into. */
export interface Validator {
  readonly check: (value: unknown) => MaybePromise<SchemaResult<unknown>>;
  /** The JSON Schema of the input, when there is one. Shared, so it must not be changed. */
  readonly describe: () => JsonSchema | undefined;
  /** Compiles a pattern of that schema, on the engine that validates it. */
  readonly compilePattern: (pattern: string) => ReturnType<RegExpEngine>;
}
