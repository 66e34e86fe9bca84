import { AgenticGate, type GateOptions } from '@agentrig/gate';
import {
  type DurableCall,
  eraseTenant,
  isKeyUnresolved,
  releaseRunKeys,
  withGateHooks,
} from '@agentrig/gate/internal';
import { checkOptionGroup } from '@agentrig/internal/arguments';
import { hasAsyncContext } from '@agentrig/internal/async-context';
import { emit } from '@agentrig/internal/emit';
import { EXACT_OUTPUT } from '@agentrig/internal/exact-output';
import { ON_TOOL_START, type ToolStart } from '@agentrig/internal/offered-tool';
import { RESUMED_WITH } from '@agentrig/internal/resumed-with';
import { markRulesVersion } from '@agentrig/internal/rules-version';
import type { CallOptions, RawToolCall, ToolFailure, ToolResult } from '@agentrig/tools';
import type { RunKey, RunWait } from '@agentrig/trace';
import type { CallScope } from '@agentrig/trace/internal';
import type { TapeCall } from '@agentrig/trace/replay';
import { journaledTool, runKeyOf } from './durable/journaled-tool.js';
import { ToolLoopError } from './errors.js';
import { noteApproval } from './notes.js';
import type { TryCall } from './replay/live-parts.js';
import type { RigOptions } from './rig-options.js';
import { admitCall, currentRulesVersion, type Run, signalFor, watchForSpentBudget } from './run.js';
import type { Runs } from './runs.js';
import { reportUnjournaledTools } from './unguarded/durable-tools.js';
import { ToolWatch } from './unguarded/tool-watch.js';

const MAX_REPEATS = 3;

/** In how many turns a model may ignore the loop guard's warning before its run is ended. */
const MAX_TIMES_IGNORED = 2;

type NamedCall = RawToolCall & { readonly name: string };

/** The gate's own handling of a call. */
type Gated = (
  options: CallOptions,
  durable?: DurableCall,
  inside?: CallScope,
) => Promise<ToolResult>;

/** A rig's gate, and what the rig knows of the tools that go through it. */
export class RigTools {
  readonly gate: AgenticGate;
  readonly watch: ToolWatch;
  readonly #reportedPolicies = new Set<string>();
  readonly #runs: Runs;
  /** Outside a run, calls may be anyone's, so they share no counts unless that was asked for. */
  readonly #sharesCounts: boolean;

  constructor(runs: Runs, options: GateOptions, { strict }: Pick<RigOptions, 'strict'>) {
    const { maxRepeats = MAX_REPEATS } = options;
    const onEvent: GateOptions['onEvent'] = (event) => {
      if (event.type === 'gate.outcome_unknown') noteUnknownOutcome(runs.current, event.toolName);
      runs.current.report(event);
      emit(options.onEvent, event);
    };
    this.#runs = runs;
    this.#sharesCounts = options.maxRepeats !== undefined;
    this.gate = new AgenticGate(
      withGateHooks(
        { ...options, maxRepeats, onEvent },
        {
          isStrict: strict,
          // The id under which a person finds the run again, in the state or else in the traces.
          currentRunId: () => runs.active?.durable?.stored.id ?? runs.active?.tracer.runId,
          currentReplay: () =>
            runs.active?.isReplay ? (runs.active.liveParts ?? runs.active.tracer) : undefined,
          onTool: (name, hasPolicy) => this.watch.use(name, hasPolicy),
          aroundCall: (toolCall, caller, gated) =>
            this.watch.throughGate(runs.current, toolCall.name, () =>
              this.#runInScope(toolCall, caller, gated),
            ),
        },
      ),
    );
    this.watch = new ToolWatch(this.gate, Object.keys(options.tools ?? {}), strict);
    // Without an async context, a guarded tool's start could not be told from any other.
    if (hasAsyncContext()) {
      const onStart = (start: ToolStart): void => this.watch.checkStart(runs, start);
      Object.assign(this.gate, ON_TOOL_START.with(onStart));
    }
  }

  declare(names: Iterable<string>): void {
    for (const name of names) this.watch.declare(name);
  }

  /** A run that `mayGoOn` keeps its loop counts. */
  endRun(run: Run, mayGoOn: boolean): void {
    this.watch.endRun(run);
    if (run.durable && !mayGoOn) reportUnjournaledTools(run);
    this.#reportUnmatchedPolicies(run);
    if (run.isScopePrivate && !mayGoOn) this.gate.forgetScope(run.scope, { tenant: run.tenant });
  }

  /** Lets the `once` keys that a durable run depended on expire. */
  releaseKeys(run: RunKey): Promise<void> {
    return releaseRunKeys(this.gate, runKeyOf(run));
  }

  async eraseTenant(tenant: string): Promise<void> {
    if (!(await eraseTenant(this.gate, tenant)))
      this.#runs.report({ type: 'rig.tenant_not_erased' });
  }

  isUnresolved({ toolName, tenant, key = '' }: RunWait): Promise<boolean> {
    return isKeyUnresolved(this.gate, { toolName, tenant, key });
  }

  /** Gives a call its scope: the caller's, its run's, or one that lasts for this call alone. */
  async #runInScope(toolCall: NamedCall, options: CallOptions, gated: Gated): Promise<ToolResult> {
    checkOptionGroup('options', options);
    const runs = this.#runs;
    const run = runs.current;
    this.#reportUnmatchedPolicies(run);
    if (runs.active) {
      return runToolCall(
        run,
        toolCall,
        { ...options, scope: options.scope ?? run.scope },
        (scoped, durable, inside) =>
          runs.insideTool(
            run,
            () => gated(scoped, durable).finally(() => this.watch.endRun(runs.current)),
            inside,
          ),
      );
    }
    if (options.scope !== undefined || this.#sharesCounts) {
      return runToolCall(run, toolCall, options, gated);
    }
    const scope = crypto.randomUUID();
    return runToolCall(run, toolCall, { ...options, scope }, gated).finally(() =>
      this.gate.forgetScope(scope, { tenant: options.tenant }),
    );
  }

  #reportUnmatchedPolicies(run: Run): void {
    // A graph that goes on from a checkpoint may never show its tools to a model.
    if (run.durable?.isResumed && (run.durable.past.maySkip || !run.progress.turn)) return;
    for (const toolName of this.gate.unmatchedPolicies()) {
      if (this.watch.knows(toolName) || this.#reportedPolicies.has(toolName)) continue;
      this.#reportedPolicies.add(toolName);
      run.report({ type: 'rig.unmatched_policy', toolName });
    }
  }
}

/** Traces and records one call of the gate. A replay never reaches the gate or its store. */
async function runToolCall(
  run: Run,
  toolCall: NamedCall,
  options: CallOptions,
  gated: Gated,
): Promise<ToolResult> {
  admitCall(run, options.tenant);
  const { name, id, arguments: args } = toolCall;
  const resumedWith = RESUMED_WITH.readFrom(options);
  const input = resumedWith == null ? args : { arguments: args, resumedWith };
  const journaled = { ...toolCall, arguments: input };
  const { signal, release } = signalFor(run, options.signal);
  const { tenant = run.tenant, context = run.context } = options;
  // A binding's name for a turn differs on each attempt, and the journal's does not.
  const turn = run.durable
    ? (run.progress.turn ?? options.turn)
    : (options.turn ?? run.progress.turn);
  const caller = { ...options, tenant, context, turn, signal };
  const privateScope = run.isScopePrivate && options.scope === run.scope ? run.scope : undefined;
  const exactOutput = EXACT_OUTPUT.readFrom(options);
  const onSentForApproval = (): void => noteApproval(run, { name, input });
  const live: TryCall = (trial) =>
    run.callScope
      ? journaledTool(
          run.callScope,
          journaled,
          { tenant, privateScope, exactOutput, onSentForApproval },
          (...durable) => gated(caller, ...durable),
        )
      : gated(trial ? { ...caller, ...trial } : caller);

  const onError = watchForSpentBudget(run, name);
  return run.tracer.span('tool_call', { tool: name, tool_call_id: id }, async (span) => {
    const result = await recordOrReplay(run, { kind: 'tool', name, input, signal }, live).finally(
      release,
    );
    span.set({ reason: result.reason, repeated: result.repeated });
    if (result.success) return result;
    onError(result.cause);
    // The gate does not hear of a call that the journal answers.
    if (result.reason === 'outcome-unknown') noteUnknownOutcome(run, name);
    // A refusal's own text may quote the arguments, which only a recording should hold.
    span.fail(result.cause ?? { name: 'ToolFailure', message: result.reason });
    if ((result.timesIgnored ?? 0) >= MAX_TIMES_IGNORED) {
      run.progress.endedBy ??= new ToolLoopError(
        name,
        result.reason === 'circuit-open' ? result.reason : 'loop',
      );
    }
    return result;
  });
}

/** Marks the run, and writes its recording now if that is held, since the process may yet be killed. */
function noteUnknownOutcome(run: Run, toolName: string): void {
  run.attempt?.noteUnknownOutcome(toolName);
  run.heldRecording?.keep();
}

async function recordOrReplay(
  { tape, liveParts }: Run,
  call: TapeCall,
  live: TryCall,
): Promise<ToolResult> {
  const recordable: TryCall = async (trial) => withCause(await live(trial), true);
  const taped =
    liveParts?.callTool(call, tape !== undefined, recordable) ?? tape?.call(call, recordable);
  if (!taped) return live();
  const result = await taped;
  // A binding words a replayed result for the model as it did when the recording was made.
  return markRulesVersion(withCause(result, false), currentRulesVersion());
}

/** A failure's `cause` is hidden from JSON, but a binding may hand it on, so a replay needs it. */
function withCause(result: ToolResult, enumerable: boolean): ToolResult {
  if (result.success || !('cause' in result)) return result;
  return Object.defineProperty<ToolFailure>({ ...result }, 'cause', {
    value: result.cause,
    enumerable,
  });
}
