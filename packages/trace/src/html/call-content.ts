// What the page shows of recorded calls when it is asked for their content.

import { mustBe } from '@agentrig/internal/arguments';
import { TraceFileError } from '../errors.js';
import { ATTEMPT, scopedId, type TraceLine, type TraceRecord } from '../format.js';
import { groupBy } from '../group-by.js';
import type { MessagePart } from '../report/conversation/message.js';
import {
  type RecordedStep,
  RIG_NOTE,
  recordedConversation,
} from '../report/conversation/recorded-conversation.js';
import type { PageBlock, PageSection } from './page-data.js';

/** A text of this length is held once, as a system prompt that every run has should be. */
const LONG_TEXT = 200;

const PARTS: Record<MessagePart['type'], Pick<PageBlock, 'label' | 'look'>> = {
  text: { label: '', look: 'prose' },
  reasoning: { label: 'reasoning', look: 'note' },
  tool_call: { label: 'calls', look: 'data' },
  tool_result: { label: 'result', look: 'data' },
  attachment: { label: 'attachment', look: 'note' },
  data: { label: '', look: 'data' },
};

const UNFINISHED: Partial<Record<RecordedStep['outcome'], string>> = {
  left: 'The stream was abandoned before its end.',
  unfinished: 'The recording ends before this call does.',
};

export class CallContent {
  /** Events that stand for what no record does: a call without a span, or a damaged recording. */
  readonly extraRecords: TraceRecord[] = [];
  readonly #sections = new Map<string, PageSection[]>();
  readonly #longTexts = new Map<string, number>();

  constructor(lines: Iterable<TraceLine>) {
    if (typeof lines !== 'object' || !(lines && Symbol.iterator in lines)) {
      throw mustBe('content', "the lines of a trace, such as a memory sink's", lines);
    }
    for (const attempt of groupBy(lines, (line) => scopedId(line)).values()) this.#read(attempt);
  }

  get longTexts(): string[] {
    return [...this.#longTexts.keys()];
  }

  of(record: TraceLine): PageSection[] | undefined {
    return this.#sections.get(keyOf(record));
  }

  #read(lines: readonly TraceLine[]): void {
    const firstCall = lines.find(({ type }) => type.startsWith('call'));
    if (!firstCall) return;
    const runSpan = lines.find(({ type, name }) => type === 'span_start' && name === 'run');
    const addEvent = (at: TraceLine, name: string, fields: object): void => {
      const { v, seq, ts, run_id, [ATTEMPT]: attempt } = at;
      const place = { v, seq, ts, run_id, parent_id: runSpan?.span_id, [ATTEMPT]: attempt };
      this.extraRecords.push({ ...place, type: 'event', name, ...fields });
    };
    try {
      for (const step of recordedConversation(lines)) {
        const { line, tracedAs, kind, name } = step;
        if (kind === RIG_NOTE) addEvent(line, name, {});
        else if (!tracedAs) addEvent(line, 'recorded_call', { kind, call: name });
        this.#sections.set(keyOf(tracedAs ?? line), this.#sectionsOf(step));
      }
    } catch (cause) {
      const damage = TraceFileError.find(cause);
      if (!damage) throw cause;
      const error = { name: damage.name, message: damage.message };
      addEvent(firstCall, 'unreadable_recording', { status: 'error', error });
    }
  }

  #sectionsOf(step: RecordedStep): PageSection[] {
    const { messages, earlierMessages, reply, repairs } = step;
    const block = (look: PageBlock['look'], text: string | undefined, label = ''): PageBlock[] =>
      text === undefined ? [] : [{ label, look, text: this.#hold(text) }];
    const partBlock = ({ type, name, text }: MessagePart, role = ''): PageBlock[] =>
      block(PARTS[type].look, text, [role, PARTS[type].label, name].filter(Boolean).join(' '));
    const repeats = `The request repeats ${earlierMessages} earlier message${earlierMessages === 1 ? '' : 's'}.`;
    const sections = {
      'New messages': [
        ...block('note', earlierMessages > 0 ? repeats : undefined),
        ...messages.flatMap(({ role, parts }) => parts.flatMap((part) => partBlock(part, role))),
      ],
      [step.kind === 'tool' ? 'Arguments' : 'Input']: block('data', step.input),
      Reply: reply.flatMap((part) => partBlock(part, 'assistant')),
      Repaired: block('prose', repairs.join('\n') || undefined),
      Result: block('data', step.result),
      ...(step.isPaused
        ? { Paused: block('note', step.error) }
        : { Error: block('error', step.error) }),
      Unfinished: block('note', UNFINISHED[step.outcome]),
    };
    return Object.entries(sections)
      .filter(([, blocks]) => blocks.length > 0)
      .map(([heading, blocks]) => ({ heading, blocks }));
  }

  #hold(text: string): PageBlock['text'] {
    if (text.length < LONG_TEXT) return text;
    const place = this.#longTexts.get(text) ?? this.#longTexts.size;
    this.#longTexts.set(text, place);
    return place;
  }
}

/** A span's record has the `seq` of its start. */
function keyOf(line: TraceLine): string {
  return scopedId(line, String(line.seq));
}
