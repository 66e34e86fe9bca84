// Finds the tools that a model is offered, or calls, and that do not go through the rig's gate.
//
// Where a stack shows the tool behind a name, its identity decides. A raw client shows only the name,
// which another agent's guarded tool may share, so there the gate must be seen to get each call.

import { includesGate } from '@agentrig/gate/internal';
import { asyncVariable } from '@agentrig/internal/async-context';
import type { ModelOutcome, ModelRequest, ModelStream } from '@agentrig/internal/model-layer';
import type { ChunkSource } from '@agentrig/internal/observe-stream';
import type { ToolStart } from '@agentrig/internal/offered-tool';
import { UnguardedToolError } from '../errors.js';
import type { Run } from '../run.js';
import type { Runs } from '../runs.js';
import type { DoubtfulCall } from './doubtful-call.js';
import { refuseInDurableRun, refusingCalls, unguardedProviderTools } from './durable-tools.js';
import { OpenCalls } from './open-calls.js';
import type { GuardStatus } from './tool-tally.js';

/** Looks at the calls in a reply. It throws if one of them must not run. */
export type ReplyCheck = (outcome: ModelOutcome) => void;

/** The name of the tool whose call the running code is part of, in any rig's gate. */
const gatedTool = /* @__PURE__ */ asyncVariable<string>();

/** What a rig knows of its tools' names and policies. */
export class ToolWatch {
  readonly #gate: object;
  readonly #isStrict: boolean;
  readonly #withPolicy: Set<string>;
  readonly #declared = new Set<string>();
  readonly #used = new Set<string>();
  readonly #reported = new Set<string>();
  /** This and `#openCalls` hold only tools that have a policy, so both are bounded. */
  readonly #gateCalls = new Map<string, number>();
  readonly #openCalls = new OpenCalls();

  constructor(gate: object, policyNames: Iterable<string>, isStrict = false) {
    this.#gate = gate;
    this.#withPolicy = new Set(policyNames);
    this.#isStrict = isStrict;
  }

  /** A binding or the application says that a tool of this name goes through the gate. */
  declare(name: string): void {
    this.#declared.add(name);
  }

  /** The gate has registered or guarded a tool of this name. */
  use(name: string, hasPolicy = false): void {
    this.#used.add(name);
    if (hasPolicy) this.#withPolicy.add(name);
  }

  knows(name: string): boolean {
    return this.#declared.has(name) || this.#used.has(name);
  }

  /** Checks the offered tools, and gives the check of the reply if its calls matter. */
  checkRequest(run: Run, request: ModelRequest): ReplyCheck | undefined {
    const refused = run.durable ? this.#checkDurable(run, request) : [];
    const withPolicy = request.toolNames.filter((name) => this.#withPolicy.has(name));
    const unguarded = withPolicy.filter((name) => this.#isOfferedUnguarded(request, name));
    this.#flag(run, unguarded, 'offered');
    const doCallsMatter = (run.tape ?? run.durable) !== undefined || withPolicy.length > 0;
    if (request.toolNames.length === 0 || !doCallsMatter) return undefined;

    // In a stream, the gate may get a call before the reply has ended.
    const gateCalls = new Map(withPolicy.map((name) => [name, this.#gateCalls.get(name)]));
    return ({ calledTools }) => {
      refuseInDurableRun(
        run,
        refused.filter((name) => calledTools.includes(name)),
      );
      this.#countCalls(run, request, calledTools);
      for (const [name, before] of gateCalls) {
        if (!run.isReplay && this.#gateCalls.get(name) === before) {
          this.#followCall(run, request, name, calledTools.includes(name));
        }
      }
    };
  }

  /** The same stream, which fails at a call that a durable run refuses. */
  screen<Chunk>(
    run: Run,
    call: ModelStream<Chunk>,
    source: ChunkSource<Chunk>,
  ): ChunkSource<Chunk> {
    const refused = run.durable ? unguardedProviderTools(call, this.#gate) : [];
    return refused.length > 0 ? refusingCalls(run, refused, call, source) : source;
  }

  /** Whether a replay may have to refuse the reply to this request. */
  doubts(request: ModelRequest): boolean {
    return request.toolNames.some((name) => this.#guardStatusOf(request, name) !== 'guarded');
  }

  /** Counts a call that has reached the gate, and runs the gate's part of it. */
  throughGate<Result>(run: Run, name: string, work: () => Result): Result {
    run.progress.tally.addGateCall(name);
    if (this.#withPolicy.has(name)) this.#gateCalls.set(name, (this.#gateCalls.get(name) ?? 0) + 1);
    this.#openCalls.close(name);
    return gatedTool.setTo(name)(work);
  }

  /**
   * Checks a tool that has a guarded copy, just before it runs. The application may call it for its
   * own ends, or in an agent that has no rig, so only the calls of this rig's models count.
   */
  checkStart(runs: Pick<Runs, 'active' | 'current'>, start: ToolStart): void {
    const { name, isModelCall, asStop = (error) => error } = start;
    if (gatedTool.get() === name) return;
    const tally = runs.active?.progress.tally;
    const isOurs = tally ? isModelCall || tally.awaits(name) : this.#openCalls.has(name);
    if (!isOurs) return;
    const run = runs.current;
    run.onBypass(name);
    if (run.durable) {
      run.progress.endedBy ??= new UnguardedToolError([name], 'durable');
      throw asStop(run.progress.endedBy);
    }
    if (!run.isReplay) this.#flag(run, [name], 'called');
  }

  /** Reports the tools whose calls a run went on from, although the gate never had them. */
  endRun(run: Run): void {
    if (run.isReplay) return;
    for (const name of run.progress.tally.bypassed()) {
      run.onBypass(name);
      if (this.#withPolicy.has(name)) this.#report(run, name);
    }
  }

  /** Refuses the unguarded tools that are offered, and gives those to refuse only if they are called. */
  #checkDurable(run: Run, request: ModelRequest): string[] {
    const unguarded = request.toolNames.filter((name) => {
      const tool = request.offeredTool?.(name);
      return tool
        ? !tool.isNeverRun && !tool.mayBeHosted && this.#isOfferedUnguarded(request, name)
        : !this.knows(name);
    });
    refuseInDurableRun(run, unguarded);
    return unguardedProviderTools(request, this.#gate);
  }

  #countCalls(run: Run, request: ModelRequest, calledTools: readonly string[]): void {
    const { tally } = run.progress;
    if (calledTools.length === 0) tally.addAnswer();
    const doubtful: DoubtfulCall[] = [];
    for (const name of new Set(calledTools)) {
      if (!request.toolNames.includes(name)) continue;
      const status = this.#guardStatusOf(request, name);
      const calls = calledTools.filter((called) => called === name).length;
      tally.addModelCalls(name, calls, status, request.messages.length);
      if (status === 'guarded') continue;
      doubtful.push({
        name,
        isNameOnly: status === 'name_only',
        isNameKnown: this.knows(name),
        isGuardedByHand: this.#used.has(name) && !this.#declared.has(name),
      });
    }
    this.#flag(run, run.onDoubtfulCalls(doubtful), 'replayed');
  }

  /** A call that is made again may have been sent back for its arguments, so it shows nothing yet. */
  #followCall(run: Run, request: ModelRequest, name: string, isCalled: boolean): void {
    if (isCalled) this.#openCalls.open(name, request);
    else if (this.#openCalls.isAnsweredBy(name, request)) {
      this.#openCalls.close(name);
      if (this.#guardStatusOf(request, name) === 'name_only') this.#report(run, name);
    }
  }

  /** A tool that is in doubt may yet prove to be guarded, but by then it is too late for a strict rig. */
  #isOfferedUnguarded(request: ModelRequest, name: string): boolean {
    const tool = request.offeredTool?.(name);
    if (!tool) return this.#isStrict && !this.knows(name);
    if (tool.mayHaveOtherGates) return this.#isStrict || !this.knows(name);
    return !includesGate(tool.gates, this.#gate);
  }

  #guardStatusOf(request: ModelRequest, name: string): GuardStatus {
    const tool = request.offeredTool?.(name);
    if (!tool || tool.mayHaveOtherGates) return 'name_only';
    return includesGate(tool.gates, this.#gate) ? 'guarded' : 'unguarded';
  }

  /** Reports those of the tools that have a policy. A strict rig also ends the run. */
  #flag(run: Run, names: readonly string[], when: 'offered' | 'called' | 'replayed'): void {
    const withPolicy = names.filter((name) => this.#withPolicy.has(name));
    for (const name of withPolicy) this.#report(run, name);
    if (!this.#isStrict || withPolicy.length === 0) return;
    run.progress.endedBy = new UnguardedToolError(withPolicy, when);
    throw run.progress.endedBy;
  }

  #report(run: Run, toolName: string): void {
    if (this.#reported.has(toolName)) return;
    this.#reported.add(toolName);
    run.report({ type: 'rig.unguarded_tool', toolName });
  }
}
