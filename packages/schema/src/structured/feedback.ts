import type { JsonParseError } from '../json/json-parse-error.js';
import type { JsonSchema } from '../validation/types.js';

/** Past this, the list costs more tokens than it saves; the rest are the same fault as a rule. */
const MAX_LISTED_ISSUES = 100;

/** What to tell a model whose reply was refused. Every binding sends these same words. */
export function feedbackFor(error: JsonParseError, schema: JsonSchema | undefined): string {
  const { issues, reason, message } = error;
  const listed = issues.slice(0, MAX_LISTED_ISSUES).map((one) => `- ${one.path}: ${one.message}`);
  if (issues.length > listed.length) listed.push(`- and ${issues.length - listed.length} more`);
  const fault =
    reason === 'schema'
      ? ['Your reply does not match the schema:', ...listed]
      : [`Your reply could not be used. ${message}`];
  // The model may never have seen the schema, and these two faults cannot be mended without it.
  const needsSchema = schema && (reason === 'schema' || reason === 'no_json');
  return [
    ...fault,
    ...(needsSchema ? [`The JSON Schema is: ${JSON.stringify(schema)}`] : []),
    'Reply again with the complete, corrected JSON and nothing else.',
  ].join('\n');
}
