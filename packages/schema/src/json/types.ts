import type { Schema, ValidateOptions } from '../validation/types.js';
import type { JsonParseError } from './json-parse-error.js';

/** Options of `parseJson` and `safeParseJson`. */
export interface ParseJsonOptions<S extends Schema = Schema> extends ValidateOptions {
  /** Picks the answer among several JSON values, validates it and gives it its type. */
  readonly schema?: S | undefined;
  /**
   * Why the model stopped, from `extractFinishReason` or in the provider's own spelling. After an
   * output limit or a content filter, the reply is refused even if it looks complete. After an
   * unknown reason, a value is refused if it could have been cut short, as `25` could.
   */
  readonly finishReason?: string | null | undefined;
  /**
   * `'reply'`, the default, looks for the answer among prose, fences and reasoning. With
   * `'arguments'` the text must be one value, as a tool call's arguments are.
   */
  readonly mode?: 'reply' | 'arguments' | undefined;
  /**
   * Whether to make lossless conversions so that the value fits the schema. Default: `true` for a
   * reply, and `false` for arguments.
   *
   * It converts `"42"` to a number, `"true"` to a boolean, a number to a string with all its
   * digits, and a single value to a list. It also fixes an enum's letter case, parses JSON nested
   * in a string, and omits a `null` from an optional property that cannot be null. It follows
   * `$ref`, `allOf` and unions. A Standard Schema must be convertible to JSON Schema for this to
   * work.
   */
  readonly align?: boolean | undefined;
  /**
   * With `false` the text must be exact JSON, and nothing is searched for, repaired or aligned.
   *
   * With `true`, the default, valid JSON is returned unchanged except in three cases:
   * - An escape that is clearly part of a Windows path, a word boundary or LaTeX keeps its
   *   backslash. JSON would read `"C:\temp"` as containing a tab.
   * - `[1,250, 3,400]` is refused, since its spacing suggests two numbers and its syntax four.
   * - Without a schema, a string that holds the JSON text of an object or array is decoded if that
   *   has a string in it. Pass `schema: true` to keep the string.
   */
  readonly repair?: boolean | undefined;
}

/** What `safeParseJson` returns. */
export type ParseJsonResult<Value> =
  | {
      /** The text had one usable value. */
      readonly success: true;
      /** The parsed value, as the schema outputs it if there is one. */
      readonly value: Value;
      /** Each change that was made. It is empty if the text was valid as it stood. */
      readonly repairs: JsonRepair[];
    }
  | {
      /** The text was refused. */
      readonly success: false;
      /** What `parseJson` would have thrown. Its `reason` says why. */
      readonly error: JsonParseError;
    };

/** A change to the text's syntax. */
export type SyntaxRepairKind =
  | 'extracted'
  | 'trailing_comma'
  | 'missing_comma'
  | 'comment'
  | 'quotes'
  | 'inner_quote'
  | 'bare_key'
  | 'python_literal'
  | 'number_format'
  | 'control_character'
  | 'backslash'
  | 'invisible_character'
  | 'punctuation'
  | 'repeated_key'
  | 'double_encoding';

/** A change to a value, made to fit the schema. */
export type AlignmentKind =
  | 'string_to_number'
  | 'string_to_boolean'
  | 'number_to_string'
  | 'enum_case'
  | 'wrapped_in_array'
  | 'nested_json'
  | 'null_omitted';

/** One change that was made: to the text at an offset, or to the value at a path. */
export type JsonRepair =
  | {
      /** What was repaired in the text's syntax. */
      readonly kind: SyntaxRepairKind;
      /** The offset in the text, counted from 0. */
      readonly position: number;
    }
  | {
      /** How the value was changed to fit the schema. */
      readonly kind: AlignmentKind;
      /** Where in the value, such as `$.items[2].amount`. */
      readonly path: string;
    };
