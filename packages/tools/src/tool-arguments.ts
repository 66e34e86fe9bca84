import type { InferSchema } from '@agentrig/schema';

/**
 * The type of the arguments that pass `S`. For a Standard Schema, this is its output. For a JSON
 * Schema written inline or `as const`, it follows `type`, `properties`, `required`, `items`,
 * `enum`, `const`, `anyOf` and `oneOf`.
 */
export type ToolArguments<S> = S extends { readonly '~standard': unknown }
  ? InferSchema<S>
  : ObjectOf<S>;

/** What the type system cannot follow, such as `$ref`, is `unknown`. */
type ValueOf<S> = S extends { readonly const: infer Value }
  ? Value
  : S extends { readonly enum: readonly (infer Value)[] }
    ? Value
    : S extends { readonly type: infer Names }
      ? Named<S, Names extends readonly (infer Name)[] ? Name : Names> | NullIfNullable<S>
      : S extends
            | { readonly anyOf: readonly (infer A)[] }
            | { readonly oneOf: readonly (infer A)[] }
        ? ValueOf<A>
        : unknown;

type Named<S, Name> = Name extends keyof Scalars
  ? Scalars[Name]
  : Name extends 'array'
    ? ItemOf<S>[]
    : Name extends 'object'
      ? ObjectOf<S>
      : unknown;

interface Scalars {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

type NullIfNullable<S> = S extends { readonly nullable: true } ? null : never;

type ItemOf<S> = S extends { readonly items: infer Item; readonly prefixItems?: undefined }
  ? ValueOf<Item>
  : unknown;

type ObjectOf<S> = S extends { readonly properties: infer Fields }
  ? Flat<
      { -readonly [Key in keyof Fields & RequiredIn<S>]: ValueOf<Fields[Key]> } & {
        -readonly [Key in Exclude<keyof Fields, RequiredIn<S>>]?: ValueOf<Fields[Key]>;
      }
    >
  : Record<string, unknown>;

type RequiredIn<S> = S extends { readonly required: readonly (infer Key extends string)[] }
  ? string extends Key
    ? never
    : Key
  : never;

type Flat<Fields> = { [Key in keyof Fields]: Fields[Key] } & {};
