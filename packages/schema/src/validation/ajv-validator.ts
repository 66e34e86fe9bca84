import { invalidArgument } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { Ajv, ValidateFunction } from 'ajv';
import { assertJsonSchema } from './assert-json-schema.js';
import { brokenSchema, copyJsonSchema } from './copy-json-schema.js';
import { createAjv } from './create-ajv.js';
import { draftOf } from './draft-of.js';
import { pointersOf } from './json-pointer.js';
import { type CountErrors, readAjvErrors } from './read-ajv-errors.js';
import type { JsonSchema, ValidateOptions, Validator } from './types.js';
import { toIssues } from './violation.js';

const ROOT_KEY = 'agentrig:schema';

/** Each schema gets an ajv of its own, so that `$id`s never clash and both are collected together. */
export function ajvValidator(schema: unknown, options: ValidateOptions): Validator {
  const document = copyJsonSchema(schema);
  const draft = draftOf(document, options.draft);
  // With `$async` ajv would answer with a promise, which reads as a pass.
  const { $schema: _dialect, $async: _async, ...root } = copyJsonSchema(document);
  const ajv = createAjv(draft, options.formats ?? true);
  const passes = explainFailure(() => {
    assertJsonSchema(root, draft);
    coverProtoProperty(root);
    return ajv.addSchema(root, ROOT_KEY).compile(root);
  });
  const count = errorCounter(ajv, root);
  return {
    describe: () => document,
    check: (value) =>
      passes(value)
        ? { value }
        : { issues: toIssues(readAjvErrors(passes.errors ?? [], value, count)) },
  };
}

/** ajv skips a property named `__proto__`, but not a pattern that matches it. */
function coverProtoProperty(root: JsonSchema): void {
  for (const node of pointersOf(root).keys()) {
    if (!isRecord(node) || !isRecord(node.properties)) continue;
    const schema = Object.getOwnPropertyDescriptor(node.properties, '__proto__')?.value;
    if (schema === undefined) continue;
    node.patternProperties = Object.assign({ '^__proto__$': schema }, node.patternProperties);
  }
}

function errorCounter(ajv: Ajv, root: JsonSchema): CountErrors {
  let pointers: Map<unknown, string> | undefined;
  return (subschema, value) => {
    if (typeof subschema === 'boolean') return subschema ? 0 : 1;
    pointers ??= pointersOf(root);
    const pointer = pointers.get(subschema);
    const passes = pointer === undefined ? undefined : ajv.getSchema(`${ROOT_KEY}#${pointer}`);
    return !passes || passes(value) ? 0 : (passes.errors?.length ?? 0);
  };
}

function explainFailure(compile: () => ValidateFunction): ValidateFunction {
  try {
    return compile();
  } catch (cause) {
    if (readProperty(cause, 'code') === 'AGENTRIG_INVALID_ARGUMENT') throw cause;
    if (readProperty(cause, 'name') !== 'EvalError') {
      throw brokenSchema(`${describeThrown(cause)}.`, cause);
    }
    throw invalidArgument(
      'This runtime bans code generation, which validating a plain JSON Schema needs. Wrap the ' +
        "schema in edgeSchema() from '@agentrig/schema/edge', or use a Standard Schema.",
      { cause },
    );
  }
}
