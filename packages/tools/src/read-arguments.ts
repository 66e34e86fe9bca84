import { jsonText } from '@agentrig/internal/json-text';
import { untilAborted } from '@agentrig/internal/signals';
import { isPromiseLike } from '@agentrig/internal/unknown-values';
import type { ToolCall } from '@agentrig/providers';
import type { Issue, JsonRepair, ParseJsonResult, SchemaResult } from '@agentrig/schema';
import type { CompiledArguments } from '@agentrig/schema/internal';
import { compiledSchema, type SchemaOptions } from './compile-tool.js';
import type { ToolSchema } from './tool.js';
import { failure, failureFrom } from './tool-failure.js';
import type { ToolFailure } from './tool-result.js';

/** What a model sent as a tool's arguments: an object, or JSON text. */
export type RawToolCall = Pick<ToolCall, 'arguments' | 'malformed'> & {
  /** The model's id for the call, which the tool receives as `callId`. */
  readonly id?: string | undefined;
};

/** The parts of a tool that say how its arguments are read. */
interface ArgumentRules extends SchemaOptions {
  readonly schema?: ToolSchema | undefined;
  /** Refuses `null` for an optional parameter, for a tool that will check the raw arguments again. */
  readonly refusesSkips?: boolean | undefined;
}

type ParsedArguments =
  | { readonly success: true; readonly value: unknown; readonly repairs?: readonly JsonRepair[] }
  | ToolFailure;

/** How providers write the arguments of a call that has none. */
const NO_ARGUMENTS = /^\s*(?:null\s*)?$/;
const NULL_PROPERTY = /:\s*(?:null|None)/;

/**
 * Parses a call's arguments and checks them against the tool's schema. Without a schema they are
 * taken as they are, unless they are malformed. Valid arguments come back at once if the schema is
 * synchronous. Throws or rejects only for the caller's abort and for a framework's control flow.
 */
export function readArguments(
  tool: ArgumentRules,
  toolCall: RawToolCall,
  signal: AbortSignal | undefined,
): ParsedArguments | Promise<ParsedArguments> {
  signal?.throwIfAborted();
  // A schema's transforms and refinements are the user's code, and may throw.
  const toFailure = (thrown: unknown): ToolFailure => failureFrom('validation', thrown, signal);
  try {
    const schema = tool.schema && compiledSchema(tool.schema, tool);
    const parsed = parse(schema, toolCall);
    if (!isPromiseLike(parsed) && parsed.success) return parsed;
    const allowsSkips = schema && !tool.align && !tool.refusesSkips;
    const final = allowsSkips ? allowSkips(schema, toolCall, parsed) : parsed;
    return untilAborted(final, signal).catch(toFailure);
  } catch (thrown) {
    return toFailure(thrown);
  }
}

function parse(
  schema: CompiledArguments<unknown> | undefined,
  { arguments: raw, malformed }: RawToolCall,
): ParsedArguments | Promise<ParsedArguments> {
  if (malformed === 'truncated') return cutOff();
  const isText = typeof raw === 'string' && !NO_ARGUMENTS.test(raw);
  if (schema && isText) {
    const parsed = schema.parse(raw);
    return isPromiseLike(parsed) ? parsed.then(fromParsed) : fromParsed(parsed);
  }
  if (malformed) return invalid([{ path: '$', message: 'The arguments are not valid JSON.' }]);
  if (!schema) return { success: true, value: raw };
  const checked = schema.check(raw == null || typeof raw === 'string' ? {} : raw);
  return isPromiseLike(checked) ? checked.then(fromChecked) : fromChecked(checked);
}

/**
 * Takes a second look at arguments that broke the schema. OpenAI's strict mode makes a model write
 * `null` for each optional parameter that it skips, so those are left out. No other alignment is
 * accepted.
 */
async function allowSkips(
  schema: CompiledArguments<unknown>,
  { arguments: raw, malformed }: RawToolCall,
  parsing: ParsedArguments | Promise<ParsedArguments>,
): Promise<ParsedArguments> {
  const first = await parsing;
  const isUnreadable = malformed && typeof raw !== 'string';
  if (first.success || !first.issues || isUnreadable) return first;
  const text = typeof raw === 'string' ? raw : jsonText(raw);
  if (!NULL_PROPERTY.test(text)) return first;

  const aligned = await schema.parse(text, { align: true });
  // A model that is told of a skipped parameter would make up a value for it.
  if (!aligned.success)
    return aligned.error.issues.length > 0 ? invalid(aligned.error.issues) : first;
  const changes = aligned.repairs.filter((repair) => 'path' in repair);
  const skipped = changes.filter(({ kind }) => kind === 'null_omitted').map(({ path }) => path);
  if (skipped.length > 0 && skipped.length === changes.length) return aligned;
  const others = first.issues.filter(({ path }) => !skipped.includes(path));
  return others.length > 0 ? invalid(others) : first;
}

function fromChecked(result: SchemaResult<unknown>): ParsedArguments {
  return result.issues ? invalid(result.issues) : { success: true, value: result.value };
}

function fromParsed(result: ParseJsonResult<unknown>): ParsedArguments {
  if (result.success) return result;
  const { reason, issues, message } = result.error;
  if (reason === 'truncated') return cutOff();
  return invalid(issues.length > 0 ? issues : [{ path: '$', message }]);
}

function invalid(issues: readonly Issue[]): ToolFailure {
  const list = issues.map(({ path, message }) => `${path}: ${message}`).join('; ');
  return { ...failure('validation', `The arguments are invalid. ${list}`), issues };
}

function cutOff(): ToolFailure {
  return failure(
    'truncated',
    'The arguments were cut off before their end, so the tool did not run. Send the whole call again, shorter if possible.',
  );
}
