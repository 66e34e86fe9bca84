export { type CompiledSchema, type CompileSchemaOptions, compileSchema } from './compile-schema.js';
export { JsonParseError, type JsonParseReason } from './json/json-parse-error.js';
export { parseJson, safeParseJson } from './json/parse-json.js';
export type { ParseJsonOptions, ParseJsonResult } from './json/parse-options.js';
export type { JsonRepair } from './json/repair.js';
export { toJsonSchema } from './validation/to-json-schema.js';
export type {
  InferSchema,
  Issue,
  JsonSchema,
  JsonSchemaDraft,
  Schema,
  SchemaResult,
  ValidateOptions,
} from './validation/types.js';
export { isValid, validate } from './validation/validate.js';
