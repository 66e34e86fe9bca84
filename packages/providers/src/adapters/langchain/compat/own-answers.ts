// LangGraph hands a node's answers to its `interrupt()` calls in order. But on a resume the gate
// answers a finished call from its store, and may refuse or delay another, so the yes for one refund
// would go to the next. Each call therefore gets a view of the task that holds only its own answers.
// Tested on the versions that graph-task.ts names.
// Upstream, for Python: https://github.com/langchain-ai/langgraph/issues/6533

import { canonicalJson } from '@agentrig/internal/json-text';
import { defineMark } from '@agentrig/internal/mark';
import { isControlFlow, readProperty } from '@agentrig/internal/unknown-values';
import type { RunnableConfig } from '@langchain/core/runnables';
import { warnOnce } from '../../warn-once.js';
import { type ReceivedCall, replyThatMade } from '../tools.js';
import {
  type GraphTask,
  graphTaskOf,
  RESUME,
  SCRATCHPAD,
  type Scratchpad,
  withConfigurable,
} from './graph-task.js';
import {
  addToLog,
  clearUsedAnswer,
  questionsIn,
  readLog,
  readOpenQuestions,
} from './question-log.js';
import { refusingInterrupts } from './refuse-interrupts.js';

/** Names the call whose view a scratchpad is, for the guarded calls inside that one. */
const OWNER = /* @__PURE__ */ defineMark<string>('langchain.scratchpad-owner');

/** Keeps a task's `TaskAnswers` on its scratchpad, where other copies of this adapter use it too. */
const ANSWERS: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.langchain.answers.v1');

/** A position that makes `interrupt()` pause. */
const UNANSWERED = Number.POSITIVE_INFINITY;

interface NamedCall extends Pick<ReceivedCall, 'id' | 'arguments'> {
  /** The tool's name. */
  readonly name: string;
}

/** Runs a tool call so that its `interrupt()` returns only the answers to its own questions. */
export async function withOwnAnswers<Result>(
  toolCall: NamedCall,
  config: RunnableConfig,
  work: (config: RunnableConfig) => Promise<Result>,
): Promise<Result> {
  const task = graphTaskOf(config);
  if (!task) return work(config);
  if (task === 'unrecognized') return refusingInterrupts(toolCall.name, config, work);
  const answers = TaskAnswers.of(task);
  const call = await answers.enter(describe(toolCall, task.scratchpad));

  let position = -1;
  const owner = OWNER.with(call);
  const view = new Proxy(answers.scratchpad, {
    get(shared, key) {
      if (typeof key === 'symbol' && key in owner) return call;
      if (key === 'interruptCounter') return position;
      if (key === 'nullResume' && position === UNANSWERED) return undefined;
      return shared[key as keyof Scratchpad];
    },
    set(shared, key, value) {
      if (key !== 'interruptCounter') return Reflect.set(shared, key, value);
      position = answers.nextFor(call);
      return true;
    },
  });

  const withView = (keys: Record<string, unknown>): Record<string, unknown> =>
    SCRATCHPAD in keys ? { ...keys, [SCRATCHPAD]: view } : keys;

  async function run(): Promise<Result> {
    position = -1;
    try {
      return await withConfigurable(withView, config, work);
    } catch (error) {
      // An interrupt from a graph inside the tool has its answers there.
      if (!isControlFlow(error) || position !== UNANSWERED) throw error;
      return answers.claimNewest?.(call, error) ? run() : answers.pause(call, error);
    }
  }
  return run();
}

/** The same on each run of the node. An id is only if the node was given it, and did not make it. */
function describe({ name, id, arguments: args }: NamedCall, scratchpad: Scratchpad): string {
  const identity = replyThatMade(id, scratchpad.currentTaskInput) ? id : canonicalJson(args);
  return `${OWNER.readFrom(scratchpad) ?? ''}/${name}:${identity}`;
}

/** What every copy of this adapter can do with a task's answers. That of 0.1.0 cannot claim one. */
type SharedAnswers = Omit<TaskAnswers, 'claimNewest'> & Partial<Pick<TaskAnswers, 'claimNewest'>>;

/** Hands out the answers of one run of a node, each to the call that asked for it. */
class TaskAnswers {
  readonly #task: GraphTask;
  readonly #askers = new Map<number, string>();
  /** Without a log, as on a thread that paused before its tools were guarded, answers go in order. */
  #hasLog = false;
  /**
   * The log is also missing if unguarded code paused the node before a call could write it. So the
   * newest answer is not handed out in order, but kept for whoever asks the thread's open question.
   */
  #newest: { readonly position: number; readonly questions: readonly string[] } | undefined;
  #tookAnswerWithoutId = false;
  #attempt = newAttempt();

  static of(task: GraphTask): SharedAnswers {
    const scratchpad: Scratchpad & { readonly [ANSWERS]?: SharedAnswers } = task.scratchpad;
    return scratchpad[ANSWERS] ?? new TaskAnswers(task);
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
    const next = scratchpad.interruptCounter + 1;
    if (!this.#hasLog && this.#hasAnswerAt(next)) {
      if (next === this.#newest?.position) this.#saveAnswers();
      else this.#askers.set(++scratchpad.interruptCounter, call);
    }
    const { taken } = this.#attempt;
    const own = [...this.#askers].find(([at, asker]) => asker === call && !taken.has(at));
    if (!own) return UNANSWERED;
    taken.add(own[0]);
    return own[0];
  }

  /** Gives the newest answer to a call that has just asked its question. It must then run again. */
  claimNewest(call: string, thrown: unknown): boolean {
    const { position, questions = [] } = this.#newest ?? {};
    if (position !== this.scratchpad.interruptCounter + 1) return false;
    const asked = questionsIn(readProperty(thrown, 'interrupts'));
    if (!asked.some((question) => questions.includes(question))) return false;
    this.#askers.set(++this.scratchpad.interruptCounter, call);
    for (const [at, asker] of this.#askers) if (asker === call) this.#attempt.taken.delete(at);
    return true;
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
    if (isFirst && resume.length > 0) await clearUsedAnswer(this.#task);
    const { savesOnExit, checkpoints } = this.#task;
    if (this.#tookAnswerWithoutId && savesOnExit && checkpoints.length > 1) {
      warnOnce(
        "A subgraph under durability 'exit' was resumed without an interrupt's id, and has paused again. LangGraph keeps that answer, so invoke(null) would give it to the next question too. Resume with new Command({ resume: { [id]: answer } }).",
      );
    }
  }

  async #load(): Promise<void> {
    const { scratchpad } = this;
    if (scratchpad.nullResume === null) scratchpad.nullResume = undefined;
    if (scratchpad.resume.length === 0 && scratchpad.nullResume === undefined) return;
    const log = await readLog(this.#task);
    this.#hasLog = log !== undefined;
    const questions = log ? [] : await readOpenQuestions(this.#task);
    if (questions.length > 0) {
      const position = scratchpad.resume.length - (scratchpad.nullResume === undefined ? 1 : 0);
      this.#newest = { position, questions };
    }
    const answered = log?.waiting && this.#hasAnswerAt(log.waiting[0]) ? [log.waiting] : [];
    for (const [position, call] of [...(log?.claims ?? []), ...answered]) {
      if (position < scratchpad.resume.length) this.#askers.set(position, call);
    }
    if (scratchpad.resume.length > 0) this.#saveAnswers();
    if (answered.length > 0) await addToLog(this.#task, { claims: answered });
  }

  /** Puts the newest answer in its place, if it is the one for this position. */
  #hasAnswerAt(position: number): boolean {
    const { scratchpad } = this;
    if (position === scratchpad.resume.length && scratchpad.nullResume !== undefined) {
      scratchpad.resume.push(scratchpad.consumeNullResume());
      this.#tookAnswerWithoutId = true;
    }
    return position < scratchpad.resume.length;
  }

  /** An answer that is not read in this run, as when the gate skips its call, must keep its place. */
  #saveAnswers(): void {
    this.#task.send([[RESUME, this.scratchpad.resume]]);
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
