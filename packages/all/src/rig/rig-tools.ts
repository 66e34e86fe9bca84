import type { GateOptions } from '@agentrig/gate';
import { emit } from '@agentrig/internal/emit';
import { checkGroup } from './check-rig-options.js';
import { type AroundCall, RigGate } from './rig-gate.js';
import type { Run } from './run.js';
import { runToolCall } from './run-tool-call.js';
import type { Runs } from './runs.js';

const MAX_REPEATS = 3;

/** A rig's gate, and what the rig knows of the tools that go through it. */
export class RigTools {
  readonly gate: RigGate;
  readonly #names = new Set<string>();
  readonly #reportedPolicies = new Set<string>();
  readonly #runs: Runs;
  /** Outside a run, calls may be anyone's, so they share no counts unless that was asked for. */
  readonly #sharesCounts: boolean;

  constructor(runs: Runs, options: GateOptions = {}) {
    const { maxRepeats = MAX_REPEATS } = options;
    const onEvent: GateOptions['onEvent'] = (event) => {
      runs.current.report(event);
      emit(options.onEvent, event);
    };
    this.#runs = runs;
    this.#sharesCounts = options.maxRepeats !== undefined;
    this.gate = new RigGate(
      { ...options, maxRepeats, onEvent },
      { onTool: (name) => this.#names.add(name), around: this.#around },
    );
  }

  get names(): ReadonlySet<string> {
    return this.#names;
  }

  declare(names: Iterable<string>): void {
    for (const name of names) this.#names.add(name);
  }

  endRun(run: Run): void {
    this.#reportUnmatchedPolicies(run);
    if (run.isScopePrivate) this.gate.forgetScope(run.scope, { tenant: run.tenant });
  }

  readonly #around: AroundCall = async (toolCall, options, gated) => {
    checkGroup('options', options);
    const runs = this.#runs;
    const run = runs.current;
    this.#reportUnmatchedPolicies(run);
    if (runs.active) {
      return runToolCall(
        run,
        toolCall,
        { ...options, scope: options.scope ?? run.scope },
        (scoped) => runs.insideTool(run, () => gated(scoped)),
      );
    }
    if (options.scope !== undefined || this.#sharesCounts) {
      return runToolCall(run, toolCall, options, gated);
    }
    const scope = crypto.randomUUID();
    return runToolCall(run, toolCall, { ...options, scope }, gated).finally(() =>
      this.gate.forgetScope(scope, { tenant: options.tenant }),
    );
  };

  #reportUnmatchedPolicies(run: Run): void {
    for (const toolName of this.gate.unmatchedPolicies()) {
      if (this.#names.has(toolName) || this.#reportedPolicies.has(toolName)) continue;
      this.#reportedPolicies.add(toolName);
      run.report({ type: 'rig.unmatched_policy', toolName });
    }
  }
}
