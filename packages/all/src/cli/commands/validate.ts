import { describeThrown } from '@agentrig/internal/describe-thrown';
import {
  type CompiledSchema,
  compileSchema,
  type JsonParseReason,
  type JsonRepair,
  type JsonSchemaDraft,
  type ParseJsonResult,
  type Schema,
  safeParseJson,
} from '@agentrig/schema';
import { type Command, Option } from 'commander';
import { readTextFile } from '../read-text-file.js';
import type { Terminal } from '../terminal.js';

interface ValidateFlags {
  readonly draft?: JsonSchemaDraft;
  readonly formats: boolean;
  readonly repair?: boolean;
  readonly json?: boolean;
}

/** JSON that is refused for these may be valid all the same, so there is no verdict to give. */
const PAST_LIMITS: readonly JsonParseReason[] = ['unsafe_number', 'too_large', 'too_deep'];

export function addValidateCommand(program: Command, terminal: Terminal): void {
  program
    .command('validate')
    .description('Check a JSON file against a JSON Schema. Exits with 1 if it is invalid.')
    .argument('<schema>', 'a JSON Schema file')
    .argument('<data>', 'the file to check')
    .option('--repair', "read the file as a model's reply: find, repair and align its JSON")
    .addOption(
      new Option('--draft <draft>', 'the dialect, in place of $schema').choices([
        'draft7',
        'draft2020-12',
      ]),
    )
    .option('--no-formats', 'do not check formats such as email and date-time')
    .option('--json', 'print the result as JSON')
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

async function loadSchema(path: string, flags: ValidateFlags): Promise<CompiledSchema<unknown>> {
  const text = await readTextFile(path);
  try {
    return compileSchema(parseSchema(text), { draft: flags.draft, formats: flags.formats });
  } catch (cause) {
    throw new Error(`cannot use ${path} as a schema: ${describeThrown(cause)}`, { cause });
  }
}

/** `compileSchema` refuses whatever is no schema. */
function parseSchema(text: string): Schema {
  const exact = safeParseJson(text, { repair: false });
  // Generated schemas bound an int64 by 9223372036854775807, and rounding that does no harm.
  if (!exact.success && exact.error.reason !== 'unsafe_number') throw exact.error;
  return JSON.parse(text);
}

function toReport(result: ParseJsonResult<unknown>, repair: boolean): object {
  if (result.success) {
    const { value, repairs } = result;
    return { valid: true, issues: [], ...(repair && { value, repairs }) };
  }
  const { reason, issues, message } = result.error;
  return { valid: false, reason, issues: issues.length > 0 ? issues : [{ path: '$', message }] };
}

function toLines(result: ParseJsonResult<unknown>, path: string, repair: boolean): string[] {
  if (!result.success) {
    const { issues, message } = result.error;
    const faults =
      issues.length > 0 ? issues.map((one) => `${one.path}: ${one.message}`) : [message];
    return [`${path} is invalid:`, ...faults.map((fault) => `  ${fault}`)];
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
