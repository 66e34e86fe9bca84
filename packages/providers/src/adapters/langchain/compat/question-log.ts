// Notes which tool call asked each of a task's questions, as pending writes on its checkpoint.
// Tested on the versions that graph-task.ts names.

import { canonicalJson } from '@agentrig/internal/json-text';
import { readProperty } from '@agentrig/internal/unknown-values';
import { type GraphTask, INTERRUPT, NO_TASK, RESUME, type SavedCheckpoint } from './graph-task.js';

/** Kept with the checkpoint, so that a resume in any process has it. The name holds its version. */
const CHANNEL = 'agentrig:question:v1';

/** A call, and where its answer stands among the task's answers. */
type Claim = readonly [position: number, call: string];

interface Entry {
  readonly task: string;
  /** A task that is run again unanswered asks again, and the last question counts. */
  readonly order: number;
  /** The answers whose call is known. */
  readonly claims: readonly Claim[];
  /** It counts only if the node paused on these interrupts, since other code may have asked first. */
  readonly question?: { readonly claim: Claim; readonly interrupts: unknown } | undefined;
}

interface QuestionLog {
  readonly claims: readonly Claim[];
  /** The call whose question the thread shows. */
  readonly waiting: Claim | undefined;
}

/** Gives nothing if no guarded call has paused this task. */
export async function readLog(task: GraphTask): Promise<QuestionLog | undefined> {
  const saved = await task.checkpointer.getTuple(task.checkpoint);
  // Without the checkpoint it is not known whose the answers are, so each call must ask.
  if (!saved) return { claims: [], waiting: undefined };
  const entries = entriesIn(saved).filter((entry) => entry.task === task.id);
  if (entries.length === 0) return logBeforeEdit(task, saved);
  return { claims: entries.flatMap(({ claims }) => claims), waiting: shown(entries, saved).at(-1) };
}

/** What the thread shows as its open questions, each as canonical JSON. */
export async function readOpenQuestions(task: GraphTask): Promise<string[]> {
  return questionsIn(valuesIn(await task.checkpointer.getTuple(task.checkpoint), INTERRUPT));
}

/** The values that were passed to `interrupt()`, each as canonical JSON. */
export function questionsIn(interrupts: unknown): string[] {
  return [interrupts].flat(2).map((one) => canonicalJson(readProperty(one, 'value')));
}

export async function addToLog(
  { id, checkpointer, checkpoint }: GraphTask,
  notes: Pick<Entry, 'claims' | 'question'>,
): Promise<void> {
  const { length: order } = entriesIn(await checkpointer.getTuple(checkpoint));
  const entry: Entry = { task: id, order, ...notes };
  // Under an id that is no task's, so that LangGraph never takes it for a result.
  await checkpointer.putWrites(checkpoint, [[CHANNEL, entry]], crypto.randomUUID());
}

/** `updateState` makes a checkpoint with no answers. Its first is for the call that was waiting. */
async function logBeforeEdit(
  task: GraphTask,
  edited: SavedCheckpoint | undefined,
): Promise<QuestionLog | undefined> {
  if (edited?.metadata?.source !== 'update' || !edited.parentConfig) return undefined;
  const saved = await task.checkpointer.getTuple(edited.parentConfig);
  const [call, ...others] = new Set(shown(entriesIn(saved), saved).map(([, asker]) => asker));
  if (call === undefined) return logBeforeEdit(task, saved);
  return others.length === 0 ? { claims: [], waiting: [0, call] } : undefined;
}

/** The claims of the questions that the thread shows. */
function shown(entries: readonly Entry[], saved: SavedCheckpoint | undefined): Claim[] {
  const writes = saved?.pendingWrites ?? [];
  return entries.flatMap(({ task, question }): Claim[] => {
    if (!question) return [];
    const asked = canonicalJson(question.interrupts);
    const isShown = writes.some(
      ([, channel, value]) => channel === INTERRUPT && canonicalJson([value].flat()) === asked,
    );
    if (!isShown) return [];
    // Other code in the node may have taken an answer while the question was being noted.
    const [, , answers] =
      writes.findLast(([writer, channel]) => task.endsWith(writer) && channel === RESUME) ?? [];
    const [position, call] = question.claim;
    return [[Math.max(position, Array.isArray(answers) ? answers.length : 0), call]];
  });
}

function entriesIn(saved: SavedCheckpoint | undefined): Entry[] {
  return (valuesIn(saved, CHANNEL) as Entry[]).sort((a, b) => a.order - b.order);
}

function valuesIn(saved: SavedCheckpoint | undefined, channel: string): unknown[] {
  return (
    saved?.pendingWrites?.flatMap(([, name, value]) => (name === channel ? [value] : [])) ?? []
  );
}

/**
 * LangGraph leaves an answer without an id in the checkpoint once it is used, so a later run with
 * no answer would take it for the next question's. This puts `null` there, which no answer can be.
 */
export async function clearUsedAnswer({ checkpointer, checkpoints }: GraphTask): Promise<void> {
  for (const checkpoint of checkpoints) {
    const { pendingWrites = [] } = (await checkpointer.getTuple(checkpoint)) ?? {};
    if (pendingWrites.some(([task, channel]) => task === NO_TASK && channel === RESUME)) {
      await checkpointer.putWrites(checkpoint, [[RESUME, null]], NO_TASK);
    }
  }
}
