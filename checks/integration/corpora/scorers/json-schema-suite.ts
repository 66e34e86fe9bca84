import { strictEqual } from 'node:assert/strict';
import { type JsonSchema, type JsonSchemaDraft, validate } from '@agentrig/schema';
import { edgeSchema } from '@agentrig/schema/edge';
import { type Score, type Scorer, scoreEach } from '../scorer.js';

interface Group {
  readonly draft: JsonSchemaDraft;
  readonly file: string;
  readonly description: string;
  readonly schema: JsonSchema | boolean;
  readonly tests: readonly { description: string; data: unknown; valid: boolean }[];
}

/** The root must match ajv at its best. The JSDoc of `validate` and `edgeSchema` names the misses. */
const PARTS = [
  { draft: 'draft7', isEdge: false, required: 897 },
  { draft: 'draft2020-12', isEdge: false, required: 1191 },
  { draft: 'draft7', isEdge: true, required: 894 },
  { draft: 'draft2020-12', isEdge: true, required: 1203 },
] as const;

export const score: Scorer<Group> = (groups) =>
  Promise.all(PARTS.map((part) => scorePart(groups, part)));

async function scorePart(
  groups: readonly Group[],
  { draft, isEdge, required }: (typeof PARTS)[number],
): Promise<Score> {
  const cases = groups
    .filter((group) => group.draft === draft)
    .flatMap(({ file, description, schema, tests }) =>
      tests.map((test) => ({
        ...test,
        schema,
        id: `${file}, ${description}, ${test.description}`,
      })),
    );
  // The suite's required tests treat `format` as a note.
  const options = { draft, formats: false };
  const scored = await scoreEach(cases, ({ schema, data, valid }) => {
    const issues = validate(isEdge ? edgeSchema(schema, options) : schema, data, options);
    strictEqual(issues.length === 0, valid, valid ? 'wrongly refused' : 'wrongly accepted');
  });
  return { ...scored, part: isEdge ? `${draft} on the edge` : draft, required };
}
