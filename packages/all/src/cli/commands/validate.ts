import type {
  JsonParseError,
  JsonParseReason,
  JsonRepair,
  ParseJsonResult,
} from '@agentrig/schema';
import { type Command, Option } from 'commander';
import { helpNotes } from '../help-notes.js';
import { readTextFile } from '../read-text-file.js';
import { jsonOption } from '../shared-options.js';
import type { Terminal } from '../terminal.js';
import { describeFault } from '../validate/describe-fault.js';
import { loadSchema, type SchemaFlags } from '../validate/load-schema.js';

interface ValidateFlags extends SchemaFlags {
  readonly repair?: boolean;
  readonly json?: boolean;
}

/** JSON that is refused for these reasons may still be valid, so no result can be given. */
const PAST_LIMITS: readonly JsonParseReason[] = ['unsafe_number', 'too_large', 'too_deep'];

const NOTES = helpNotes(
  'Files may be UTF-8, or UTF-16 with a byte order mark. A schema that has keys but constrains nothing is refused, since it is usually the data, named first by mistake. To accept any JSON, use the schema {}.',
  'JSON keys: valid, reason (schema, or why the text could not be read) and issues, each with path and message. --repair adds value and repairs.',
);

export function addValidateCommand(program: Command, terminal: Terminal): void {
  program
    .command('validate')
    .description('check a JSON file against a JSON Schema, and exit with 1 if it is invalid')
    .summary('check a JSON file against a JSON Schema')
    .addHelpText('after', NOTES)
    .argument('<schema>', 'the JSON Schema file')
    .argument('<data>', 'the file to check')
    .option('--repair', "read the file as a model's reply: find, repair and align its JSON")
    .addOption(
      new Option('--draft <name>', "the draft, in place of the schema's $schema").choices([
        'draft7',
        'draft2020-12',
      ]),
    )
    .option('--no-formats', 'do not check formats such as email and date-time')
    .addOption(jsonOption())
    .action(async (schemaPath: string, dataPath: string, flags: ValidateFlags) => {
      const schema = await loadSchema(schemaPath, flags);
      const repair = flags.repair ?? false;
      const result = await schema.parse(await readTextFile(dataPath), { repair });
      if (!result.success && !repair && PAST_LIMITS.includes(result.error.reason)) {
        throw new Error(`cannot check ${dataPath}: ${result.error.message}`);
      }
      if (!result.success) terminal.exitCode = 1;
      if (flags.json) terminal.printJson(toReport(result, repair));
      else terminal.print(toLines(result, dataPath, repair));
    });
}

function toReport(result: ParseJsonResult<unknown>, repair: boolean): object {
  const { value, repairs = [] } = result.success ? result : {};
  return {
    valid: result.success,
    reason: result.success ? null : result.error.reason,
    issues: result.success ? [] : issuesOf(result.error),
    ...(repair && { value, repairs }),
  };
}

function issuesOf(error: JsonParseError): JsonParseError['issues'] {
  return error.issues.length > 0 ? error.issues : [{ path: '$', message: describeFault(error) }];
}

function toLines(result: ParseJsonResult<unknown>, path: string, repair: boolean): string[] {
  if (!result.success) {
    const faults = issuesOf(result.error).map((issue) => `  ${issue.path}: ${issue.message}`);
    return [`${path} is invalid:`, ...faults];
  }
  if (!repair || result.repairs.length === 0) return [`${path} is valid`];
  return [
    `${path} is valid after repair:`,
    ...result.repairs.map(describeRepair),
    ...JSON.stringify(result.value, null, 2).split('\n'),
  ];
}

function describeRepair(repair: JsonRepair): string {
  const place = 'path' in repair ? repair.path : `offset ${repair.position}`;
  return `  ${repair.kind} at ${place}`;
}
