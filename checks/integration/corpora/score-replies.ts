import { deepStrictEqual, fail } from 'node:assert/strict';
import { type JsonSchema, safeParseJson } from '@agentrig/schema';
import { type Scorer, scoreEach } from './scorer.js';

interface ReplyCase {
  readonly id: string;
  readonly text: string;
  readonly schema: JsonSchema;
  readonly expect: { readonly value?: unknown; readonly refuse?: true };
}

/** A reply is right when it gives exactly the expected value, or is refused where it should be. */
export const scoreReplies: Scorer<ReplyCase> = async (cases) => [await scoreEach(cases, check)];

function check({ text, schema, expect }: ReplyCase): void {
  const result = safeParseJson(text, { schema });
  if (!result.success) {
    if (!expect.refuse) fail(`wrongly refused: ${result.error.message}`);
    return;
  }
  if (expect.refuse) fail(`wrongly accepted as ${JSON.stringify(result.value)}`);
  deepStrictEqual(result.value, expect.value);
}
