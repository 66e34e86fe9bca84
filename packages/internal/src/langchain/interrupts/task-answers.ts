import { readProperty } from '../../unknown-values.js';
import { type GraphTask, RESUME, type Scratchpad } from './graph-task.js';
import { addToLog, readLog } from './question-log.js';
import { spendAnswer } from './spend-answer.js';

/** A position that makes `interrupt()` pause. */
export const UNANSWERED = Number.POSITIVE_INFINITY;

/** On the scratchpad, since each package has its own copy of this file. */
const ANSWERS = /* @__PURE__ */ Symbol.for('agentrig.langchain.answers.v1');

/** Hands out the answers of one run of a node, each to the call that asked for it. */
export class TaskAnswers {
  readonly #task: GraphTask;
  readonly #askers = new Map<number, string>();
  /** Without a log, as on a thread that paused before its tools were guarded, answers go in order. */
  #hasLog = false;
  #attempt = newAttempt();

  static of(task: GraphTask): TaskAnswers {
    return Reflect.get(task.scratchpad, ANSWERS) ?? new TaskAnswers(task);
  }

  private constructor(task: GraphTask) {
    this.#task = task;
    const { resume } = task.scratchpad;
    let counter = task.scratchpad.interruptCounter;
    Object.defineProperties(task.scratchpad, {
      [ANSWERS]: { value: this },
      // Whoever else calls `interrupt()` in this node gets the answers that no call has claimed.
      interruptCounter: {
        get: () => counter,
        set: (position: number) => {
          if (position < 0) this.#attempt = newAttempt();
          counter = position;
          while (this.#askers.has(counter)) counter++;
        },
      },
    });
    // `interrupt()` saves a slice that ends at the answer it returns, which may not be the last.
    Object.defineProperty(resume, 'slice', { value: () => [...resume] });
  }

  get scratchpad(): Scratchpad {
    return this.#task.scratchpad;
  }

  /** Tells equal calls apart by their order. Resolves when answers can be handed out. */
  async enter(description: string): Promise<string> {
    const { calls } = this.#attempt;
    const count = (calls.get(description) ?? 0) + 1;
    calls.set(description, count);
    this.#attempt.loading ??= this.#load();
    await this.#attempt.loading;
    return `${description}#${count}`;
  }

  /** The position of this call's next answer. */
  nextFor(call: string): number {
    const { scratchpad } = this;
    if (!this.#hasLog && this.#hasAnswerAt(scratchpad.interruptCounter + 1)) {
      this.#askers.set(++scratchpad.interruptCounter, call);
    }
    const { taken } = this.#attempt;
    const own = [...this.#askers].find(([at, asker]) => asker === call && !taken.has(at));
    if (!own) return UNANSWERED;
    taken.add(own[0]);
    return own[0];
  }

  /** A node pauses on one question, so every call that has one throws the first. */
  pause(call: string, thrown: unknown): Promise<never> {
    this.#attempt.pausing ??= this.#logQuestion(call, thrown).then(() => Promise.reject(thrown));
    return this.#attempt.pausing;
  }

  async #logQuestion(call: string, thrown: unknown): Promise<void> {
    const { resume, interruptCounter } = this.scratchpad;
    const interrupts = readProperty(thrown, 'interrupts');
    const isFirst = interruptCounter < resume.length;
    const question = isFirst ? { claim: [resume.length, call] as const, interrupts } : undefined;
    await addToLog(this.#task, { claims: [...this.#askers], question });
    if (isFirst && resume.length > 0) await spendAnswer(this.#task);
  }

  async #load(): Promise<void> {
    const { scratchpad } = this;
    if (scratchpad.nullResume === null) scratchpad.nullResume = undefined;
    if (scratchpad.resume.length === 0 && scratchpad.nullResume === undefined) return;
    const log = await readLog(this.#task);
    this.#hasLog = log !== undefined;
    const answered = log?.waiting && this.#hasAnswerAt(log.waiting[0]) ? [log.waiting] : [];
    for (const [position, call] of [...(log?.claims ?? []), ...answered]) {
      if (position < scratchpad.resume.length) this.#askers.set(position, call);
    }
    // A call that the gate skips or refuses never reads its answer, which must keep its place.
    if (scratchpad.resume.length > 0) this.#task.send([[RESUME, scratchpad.resume]]);
    if (answered.length > 0) await addToLog(this.#task, { claims: answered });
  }

  /** Puts the newest answer in its place, if it is the one for this position. */
  #hasAnswerAt(position: number): boolean {
    const { scratchpad } = this;
    if (position === scratchpad.resume.length && scratchpad.nullResume !== undefined) {
      scratchpad.resume.push(scratchpad.consumeNullResume());
    }
    return position < scratchpad.resume.length;
  }
}

/** What starts afresh when a node is retried. */
interface Attempt {
  readonly calls: Map<string, number>;
  readonly taken: Set<number>;
  loading?: Promise<void>;
  pausing?: Promise<never>;
}

function newAttempt(): Attempt {
  return { calls: new Map(), taken: new Set() };
}
