import { newWarnOnce } from '@agentrig/internal/console-warnings';
import { emit } from '@agentrig/internal/emit';
import { describeGap } from './guard-gaps.js';
import type { RigEvent, RigOptions } from './rig-options.js';
import type { Run } from './run.js';
import { STRAY_MESSAGES } from './stray-calls.js';

/** A listener that is there for metrics must not hide that a refund is unguarded. */
const ALWAYS_PRINTED: readonly RigEvent['type'][] = [
  'rig.unmatched_policy',
  'rig.unguarded_tool',
  'rig.guard_gap',
  'rig.unjournaled_tool',
  'rig.tenant_not_erased',
  'rig.call_strayed',
  'rig.queue_suspected',
];

export const MISSING_CONTEXT =
  'A run that was started with a context is resumed without one, and the context is not stored. Pass it to rig.run again, or return it from the optionsFor of rig.runs.recover.';

export type Report = (
  event: RigEvent,
  run: Pick<Run, 'id' | 'tenant' | 'tracer' | 'outer'> | undefined,
) => void;

/** Sends each event to its run's trace and to the listener, or failing one, to the console. */
export function newReporter(listener: RigOptions['onEvent']): Report {
  const warn = warnOnConsole();
  // A cost event goes to its own run's tracker first, and then to each tracker around that.
  const reported = new WeakSet<RigEvent>();
  return (event, run) => {
    if (event.type.startsWith('cost.')) {
      if (reported.has(event)) return;
      reported.add(event);
    }
    const owned = withTenant(event, run?.tenant);
    // The run's span says all that these two do, and a reader of the trace would count the cost twice.
    if (event.type !== 'run.started' && event.type !== 'run.finished') {
      // Readers take a line's tenant from the outermost run's span, so only an inner run adds its own.
      run?.tracer.onEvent(run.outer ? owned : event);
    }
    if (!listener || ALWAYS_PRINTED.includes(event.type)) emit(warn, event);
    emit(listener, run ? { ...owned, runId: run.id } : owned);
  };
}

/** A tool call may name a tenant of its own. */
function withTenant(event: RigEvent, tenant: string | undefined): RigEvent {
  return tenant === undefined || event.tenant !== undefined ? event : { ...event, tenant };
}

function warnOnConsole(): (event: RigEvent) => void {
  const warnOnce = newWarnOnce();
  return (event) => {
    const warning = warningFor(event);
    if (warning !== undefined) warnOnce(warning);
  };
}

function warningFor(event: RigEvent): string | undefined {
  switch (event.type) {
    case 'rig.unmatched_policy':
      return `gate.tools has a policy for '${event.toolName}', but no tool of that name goes through the rig. Check its spelling, and that the tool is behind rigTools, rigMiddleware or rig.gate.`;
    case 'rig.unguarded_tool':
      return `The tool '${event.toolName}' has a policy, but a model was given or called a tool of that name that does not go through the rig, so the policy is not enforced. Give every agent the tools that rigTools returns, or use rigMiddleware or rig.gate. If your own code answered the call, as when a person rejects it, nothing is wrong.`;
    case 'rig.guard_gap':
      return describeGap(event);
    case 'rig.missing_tool_results':
      return 'The AI SDK refuses a tool call without a result before any model sees it, so rigModel cannot supply one. Pass the messages through repairMessages from @agentrig/all/ai-sdk.';
    case 'rig.call_strayed':
      return STRAY_MESSAGES[event.reason];
    case 'rig.queue_suspected':
      return "A queue such as p-queue or LangChain's maxConcurrency may have charged a call to the wrong tenant: a run called no model, and returned just as another tenant's call ended. Wrap each job in rig.bind, use run.fetch, or wrap the model in rigChatModel.";
    case 'rig.wait_until_failed':
      return `A promise that was given to run.waitUntil rejected: ${event.error}`;
    case 'rig.unjournaled_tool':
      return `In a durable run, a call of '${event.toolName}' did not go through the rig, so a resume would run it again. Give the tool node the same tools that rigTools returns, and do not replace their execute. If the call was turned down and never ran, nothing is wrong.`;
    case 'rig.tenant_not_erased':
      return "The tenant's runs are removed, but the gate's store lacks once.eraseTenant, so the arguments and results of the tenant's once calls stay there until they expire.";
    case 'rig.missing_context':
      return MISSING_CONTEXT;
    case 'rig.recovery_failed':
      return `A recovered run failed: ${event.error}`;
    case 'rig.journal_failed':
    case 'rig.trace_failed':
      return event.error;
    case 'cost.store_failed':
      return `A budget's store failed: ${event.error}`;
    case 'gate.store_failed':
      return `The gate's store failed: ${event.error}`;
    case 'cost.unpriced':
      // The tracker itself warns of a rate that is missing.
      if (event.missing) return undefined;
      return `The model '${event.model}' has no price, so totals are off. Add: ${event.fix}`;
    default:
      return undefined;
  }
}
