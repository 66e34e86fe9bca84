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
  | { readonly kind: SyntaxRepairKind; readonly position: number }
  | { readonly kind: AlignmentKind; readonly path: string };
