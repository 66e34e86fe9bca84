import type { ConversationStep, MessagePart } from '@agentrig/trace/internal';
import { count } from '../text.js';

export interface ShownStep extends ConversationStep {
  /** Counts from 1. */
  readonly attempt: number;
  readonly progress: 'ended' | 'paused' | 'unfinished';
  readonly repairs?: readonly string[];
  readonly isServed?: boolean;
}

const NOTES = { ended: '', paused: ' (paused the run)', unfinished: ' (did not end)' };
const LABEL_WIDTH = 10;
/** How much of a long text is shown at each of its ends. */
const END_LENGTH = 1000;
/** Indented JSON that fits in this many characters is put on one line. */
const SHORT_JSON_LENGTH = 100;

/** Every line of a user's text is behind a bar, so that none can pass for a line of ours. */
export function conversationLines(
  steps: readonly ShownStep[],
  { hasAttempts, isFull }: { readonly hasAttempts: boolean; readonly isFull: boolean },
): string[] {
  const results = new Set(steps.map(({ result }) => result));
  return steps.flatMap((step, index) => {
    const isNewAttempt = hasAttempts && step.attempt !== steps[index - 1]?.attempt;
    const heading = `${index + 1}. ${step.kind} ${step.name}`.trim();
    return [
      ...(isNewAttempt ? ['', `Attempt ${step.attempt}`] : []),
      '',
      `${heading}${noteOn(step)}`,
      ...textsOf(step, results).flatMap(([label, text]) =>
        (isFull ? text : shortened(text))
          .split(/\r?\n/)
          .map(
            (line, row) =>
              `   ${(row === 0 ? label : '').padEnd(LABEL_WIDTH)}| ${line.replaceAll('\t', '  ')}`,
          ),
      ),
    ];
  });
}

/** A refund that is listed twice must not read as one that was paid twice. */
function noteOn({ isServed, isRepeat, progress }: ShownStep): string {
  if (isServed) return ' (served from the journal, and not made again)';
  return isRepeat ? " (did not run, and got an earlier call's result)" : NOTES[progress];
}

/** A tool's result is shown with its call, and again only if the model was told something else. */
function textsOf(step: ShownStep, results: ReadonlySet<unknown>): [label: string, text: string][] {
  const texts: [string, string | undefined][] = [
    ...step.messages.flatMap(({ role, parts }) =>
      parts
        .filter(({ type, text }) => type !== 'tool_result' || !results.has(text))
        .map((part) => labeled(role, part)),
    ),
    ...step.reply.map((part) => labeled('assistant', part)),
    ['arguments', step.input && compact(step.input)],
    ...(step.repairs ?? []).map((repair): [string, string] => ['repaired', repair]),
    ['result', step.result && compact(step.result)],
    ['error', step.error],
  ];
  return texts.filter((one): one is [string, string] => one[1] !== undefined);
}

function labeled(role: string, { type, name, text }: MessagePart): [label: string, text: string] {
  if (type === 'reasoning') return ['reasoning', text];
  if (type === 'tool_call') return [role, `calls ${name} ${compact(text)}`];
  if (type === 'attachment') return [role, `[attachment: ${text}]`];
  if (type === 'text') return [role, text];
  return [role, name === undefined ? compact(text) : `${name}: ${compact(text)}`];
}

function compact(text: string): string {
  if (!/^[[{]\n/.test(text)) return text;
  const line = text.replace(/\n */g, ' ');
  return line.length <= SHORT_JSON_LENGTH ? line : text;
}

function shortened(text: string): string {
  const leftOut = text.length - 2 * END_LENGTH;
  if (leftOut < END_LENGTH) return text;
  const note = `[${count(leftOut)} characters are left out. --full shows them.]`;
  return `${text.slice(0, END_LENGTH)}\n${note}\n${text.slice(-END_LENGTH)}`;
}
