import { AgenticGate, type OnceOutcome, type UnresolvedCall } from '@agentrig/gate';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { Command } from 'commander';
import { helpNotes } from '../help-notes.js';
import { theOnly } from '../runs/find-run.js';
import {
  addSourceOptions,
  type CommonFlags,
  isOfTenant,
  STATE,
  zoneOption,
} from '../shared-options.js';
import { findState } from '../source/source.js';
import { withState } from '../source/with-state.js';
import type { Terminal } from '../terminal.js';
import { oneLine, plural } from '../text.js';
import { durationOf, TimeZone } from '../time.js';

interface ListFlags extends CommonFlags {
  readonly tool?: string;
  readonly tz?: string;
}

interface ResolveFlags extends CommonFlags {
  readonly happened?: boolean;
  readonly notHappened?: boolean;
  readonly result?: string;
  readonly keep?: string;
}

const LIST_NOTES = helpNotes(
  'This needs only read access to the database. On Redis it also needs EVAL and TIME. Redis clusters are not supported.',
  'JSON keys: unresolved, each with toolName, key, tenant, runId, args, error and startedAt.',
);

const RESOLVE_NOTES = helpNotes(
  'A call that timed out may still be in progress, so pass --not-happened only when it can no longer succeed. If several tenants have this key, pass --tenant.',
  'JSON keys: those of a call in "once list", and changed, happened and result.',
);

export function addOnceCommand(program: Command, terminal: Terminal): void {
  const once = program
    .command('once')
    .description('list and settle the calls of once tools whose outcome is unknown');

  const list = once
    .command('list')
    .description('list the unresolved calls, oldest first')
    .addHelpText('after', LIST_NOTES)
    .argument('[state]', STATE)
    .option('--tool <name>', 'only calls of this tool')
    .addOption(zoneOption());
  addSourceOptions(list).action((state: string | undefined, flags: ListFlags) =>
    listCalls(state, flags, terminal),
  );

  const resolve = once
    .command('resolve')
    .description('record what became of an unresolved call')
    .addHelpText('after', RESOLVE_NOTES)
    .argument('<tool>', "the tool's name")
    .argument('<key>', 'the key, as "once list" shows it')
    .argument('[state]', STATE)
    .option('--happened', 'it had its effect, so the tool must not run again for this key')
    .option('--not-happened', 'it had no effect, so the tool may run again')
    .option('--result <json>', 'with --happened, the result that later calls get')
    .option(
      '--keep <duration>',
      'with --happened, how long the key stays used, such as 30d (default: forever)',
    );
  addSourceOptions(resolve).action(
    (tool: string, key: string, state: string | undefined, flags: ResolveFlags) =>
      resolveCall(tool, key, state, flags, terminal),
  );
}

async function listCalls(
  location: string | undefined,
  flags: ListFlags,
  terminal: Terminal,
): Promise<void> {
  const zone = new TimeZone(flags.tz);
  const all = await withState(await findState(location, flags), 'read', ({ gate: store }) =>
    new AgenticGate({ store }).listUnresolved(),
  );
  const calls = all.filter(
    ({ toolName, tenant }) => toolName === (flags.tool ?? toolName) && isOfTenant(flags, tenant),
  );
  if (flags.json) {
    terminal.printJson({ unresolved: calls.map(callJson) });
    return;
  }
  terminal.print(calls.flatMap((call) => [...callLines(call, zone), '']));
  const hint = ' Settle each with: agentrig once resolve TOOL KEY --happened, or --not-happened';
  terminal.print([`${plural(calls.length, 'unresolved call')}.${calls.length > 0 ? hint : ''}`]);
}

async function resolveCall(
  toolName: string,
  key: string,
  location: string | undefined,
  flags: ResolveFlags,
  terminal: Terminal,
): Promise<void> {
  const outcome = readOutcome(flags);
  // The application's own `onceTtlMs` is not stored, and a shorter time would let the tool run twice.
  const onceTtlMs = flags.keep === undefined ? Number.POSITIVE_INFINITY : durationOf(flags.keep);
  if (!onceTtlMs) throw new Error(`--keep takes a duration such as 30d, and got '${flags.keep}'`);

  const source = await findState(location, flags);
  const { call, changed } = await withState(source, 'write', async ({ gate: store }) => {
    const gate = new AgenticGate({ store, onceTtlMs });
    const calls = (await gate.listUnresolved()).filter(
      (call) => call.toolName === toolName && call.key.normalize() === key.normalize(),
    );
    const call = theOnly(calls, `unresolved call of '${toolName}' for '${key}'`, flags);
    const { tenant, startedAt } = call;
    return {
      call,
      changed: await gate.resolveOnce(toolName, call.key, outcome, { tenant, startedAt }),
    };
  });

  if (!changed) terminal.exitCode = 1;
  if (flags.json) terminal.printJson({ ...callJson(call), changed, result: undefined, ...outcome });
  else {
    const said = changed ? describeOutcome(outcome) : 'Nothing changed: it has just been settled.';
    terminal.print([...callLines(call, new TimeZone()), '', said]);
  }
}

function readOutcome({ happened, notHappened, result, keep }: ResolveFlags): OnceOutcome {
  if (happened === notHappened) throw new Error('give either --happened or --not-happened');
  if (notHappened) {
    if ((result ?? keep) !== undefined) throw new Error('--result and --keep go with --happened');
    return { happened: false };
  }
  try {
    return { happened: true, result: result === undefined ? undefined : JSON.parse(result) };
  } catch (cause) {
    throw new Error(`--result is not JSON: ${describeThrown(cause)}`, { cause });
  }
}

function describeOutcome(outcome: OnceOutcome): string {
  if (!outcome.happened)
    return 'Recorded that it did not happen. The next call for this key runs the tool.';
  const given =
    outcome.result === undefined ? 'no result' : `the result ${oneLine(outcome.result)}`;
  return `Recorded that it happened. Later calls for this key succeed with ${given}, and do not run the tool.`;
}

function callJson({
  toolName,
  key,
  tenant,
  runId,
  args,
  error,
  startedAt,
}: UnresolvedCall): object {
  return { toolName, key, tenant, runId, args, error, startedAt };
}

function callLines(call: UnresolvedCall, zone: TimeZone): string[] {
  return [
    `${call.toolName} ${call.key}`,
    `  tenant     ${call.tenant ?? '-'}`,
    `  run        ${call.runId ?? '-'}`,
    `  started    ${zone.clock(call.startedAt.getTime())} ${zone.name}`,
    `  arguments  ${oneLine(call.args)}`,
    `  error      ${call.error ?? '-'}`,
  ];
}
