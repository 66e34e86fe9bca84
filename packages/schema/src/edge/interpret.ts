import { describeThrown } from '@agentrig/internal/describe-thrown';
import { dereference, type Schema, validate } from '@cfworker/json-schema';
import { brokenSchema, copyJsonSchema } from '../validation/copy-json-schema.js';
import { describeViolation } from '../validation/describe-violation.js';
import { draftOf } from '../validation/draft-of.js';
import { formatPath } from '../validation/format-path.js';
import type { JsonSchema, ValidateOptions } from '../validation/types.js';
import { withoutEchoes } from '../validation/violation.js';
import { META_SCHEMA } from './meta-schema.js';
import { type Lookup, readOutput } from './read-output.js';

type FindIssues = (value: unknown) => { message: string; path: readonly (string | number)[] }[];

/** Validation that walks the schema each time, where ajv would generate code. */
export function interpret(document: JsonSchema, options: ValidateOptions): FindIssues {
  const [fault] = interpreter(META_SCHEMA, { formats: false })(document);
  if (fault) throw brokenSchema(`${formatPath(fault.path)}: ${fault.message}.`);
  return interpreter(document, options);
}

function interpreter(document: JsonSchema, options: ValidateOptions): FindIssues {
  // The interpreter writes its notes into the schema.
  const root = copyJsonSchema(document);
  const draft = draftOf(root, options.draft) === 'draft7' ? '7' : '2020-12';
  const lookup = prepare(root, options.formats ?? true);
  return (value) => {
    const { errors } = validate(value, root, draft, lookup, false);
    return withoutEchoes(readOutput(errors, { root, lookup, value })).map((violation) => ({
      message: describeViolation(violation),
      path: violation.keys,
    }));
  };
}

/** Finds now what the interpreter would only meet, or silently skip, in the middle of a value. */
function prepare(root: Schema, formats: boolean): Lookup {
  try {
    const lookup = dereference(root);
    for (const node of Object.values(lookup)) {
      if (typeof node === 'boolean') continue;
      if (!formats) delete node.format;
      checkNode(node, lookup);
    }
    return lookup;
  } catch (cause) {
    throw brokenSchema(`${describeThrown(cause)}.`, cause);
  }
}

function checkNode(node: Schema, lookup: Lookup): void {
  if (node.$dynamicRef !== undefined) throw new Error('edgeSchema does not support $dynamicRef');
  if (node.__absolute_ref__ !== undefined && lookup[node.__absolute_ref__] === undefined) {
    throw new Error(`can't resolve reference ${node.$ref}`);
  }
  for (const pattern of [node.pattern ?? '', ...Object.keys(node.patternProperties ?? {})]) {
    checkPattern(pattern);
  }
  // OpenAPI's keyword, which ajv honours too.
  if (node.nullable === true && node.type) node.type = [...[node.type].flat(), 'null'];
}

/** Outside a `try`, Rollup drops a `RegExp` that is made and never used, and its error with it. */
function checkPattern(pattern: string): void {
  try {
    new RegExp(pattern, 'u');
  } catch (cause) {
    throw new Error(`${JSON.stringify(pattern)} is not a valid regular expression`, { cause });
  }
}
