/** What a request shows of one of the tools that it offers. */
export type GuardStatus =
  | 'guarded'
  /** It is not the gate's tool, though its own code may call the gate. */
  | 'unguarded'
  /** The stack shows nothing certain but its name. */
  | 'name_only';

/** One run's calls of one tool name. */
interface Count {
  /** The calls that models have made, less those that the gate has had. */
  unseen: number;
  /** How many the latest turn made. The application may have stopped before it ran them. */
  latest: number;
  /** The unseen calls that a model may still correct, and the length of the prompt that led to them. */
  open: { calls: number; readonly promptLength: number } | undefined;
  isDoubtful: boolean;
}

/** Compares the calls that a run's models make with those that reach the gate. */
export class ToolTally {
  readonly #counts = new Map<string, Count>();

  /** A model is being asked again, so the application has dealt with the calls made so far. */
  beginTurn(): void {
    for (const count of this.#counts.values()) count.latest = 0;
  }

  /** A model has given its answer, and so will correct none of its calls. */
  addAnswer(): void {
    for (const count of this.#counts.values()) count.open = undefined;
  }

  addModelCalls(name: string, calls: number, status: GuardStatus, promptLength: number): void {
    const count = this.#countOf(name);
    const { open } = count;
    // A call with broken arguments is sent back before it reaches the gate, and made again.
    if (open && promptLength > open.promptLength) count.unseen -= open.calls;
    count.unseen += calls;
    count.latest += calls;
    count.isDoubtful ||= status !== 'guarded';
    const unseen = Math.min(calls, Math.max(count.unseen, 0));
    count.open = status === 'unguarded' ? undefined : { calls: unseen, promptLength };
  }

  /** In a stream, the gate may get a call before the reply has ended. */
  addGateCall(name: string): void {
    const count = this.#countOf(name);
    count.unseen--;
    if (count.open?.calls) count.open.calls--;
  }

  /** Whether the latest turn has a call of this tool that the gate has yet to get. */
  awaits(name: string): boolean {
    const count = this.#counts.get(name);
    return count !== undefined && count.latest > 0 && count.unseen > 0;
  }

  /**
   * The tools whose calls the run went on from, although the gate never had them: those that were
   * offered as doubtful, or those that were offered as the gate's own.
   */
  bypassed(offeredAs: 'doubtful' | 'guarded' = 'doubtful'): string[] {
    const wasDoubtful = offeredAs === 'doubtful';
    return [...this.#counts]
      .filter(([, { isDoubtful, unseen, latest }]) => isDoubtful === wasDoubtful && unseen > latest)
      .map(([name]) => name);
  }

  #countOf(name: string): Count {
    const known = this.#counts.get(name);
    if (known) return known;
    const count = { unseen: 0, latest: 0, open: undefined, isDoubtful: false };
    this.#counts.set(name, count);
    return count;
  }
}
