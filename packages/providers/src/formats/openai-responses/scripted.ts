import {
  chunksOf,
  type Dialect,
  type Frame,
  recordsIn,
  resultText,
  type Turn,
  type TurnCall,
  typedFrame,
} from '../../testing/dialect.js';
import { openaiError } from '../openai-chat/scripted.js';

/** An output item as it is announced, as it ends, and the events between the two. */
interface Item {
  readonly added: object;
  readonly done: { readonly id: string };
  events(place: object): Frame[];
}

export const openaiResponsesDialect: Dialect = {
  whole,

  stream(turn) {
    const begun = { ...whole(turn), status: 'in_progress', output: [], usage: null };
    const frames = [
      typedFrame('response.created', { response: { ...begun, incomplete_details: null } }),
      ...items(turn).flatMap(({ added, done, events }, output_index) => [
        typedFrame('response.output_item.added', { output_index, item: added }, 'call_id' in done),
        ...events({ output_index, item_id: done.id }),
        typedFrame('response.output_item.done', { output_index, item: done }),
      ]),
      typedFrame(`response.${status(turn)}`, { response: whole(turn) }),
    ];
    return frames.map((frame, sequence_number) => ({
      ...frame,
      data: Object.assign({ sequence_number }, frame.data),
    }));
  },

  failure: (error) => ({ body: openaiError(error) }),
  overloaded: typedFrame('error', {
    sequence_number: 0,
    ...openaiError({ status: 503, message: 'Overloaded', code: 'server_is_overloaded' }),
  }),
  toolResults: ({ input }) =>
    recordsIn(input)
      .filter(({ type }) => type === 'function_call_output')
      .map(({ output }) => resultText(output)),
};

function whole(turn: Turn): object {
  const { usage } = turn;
  return {
    id: `resp_${turn.id}`,
    object: 'response',
    created_at: 1,
    model: turn.model,
    status: status(turn),
    error: null,
    incomplete_details: turn.finish === 'length' ? { reason: 'max_output_tokens' } : null,
    output: items(turn).map(({ done }) => done),
    usage: usage && {
      input_tokens: usage.inputTokens,
      input_tokens_details: {
        cached_tokens: usage.cacheReadTokens,
        cache_write_tokens: usage.cacheWriteTokens,
      },
      output_tokens: usage.outputTokens,
      output_tokens_details: { reasoning_tokens: usage.reasoningTokens },
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
  };
}

function status({ finish }: Turn): string {
  return finish === 'length' ? 'incomplete' : 'completed';
}

function items(turn: Turn): Item[] {
  const last = turn.calls.at(-1);
  return [
    ...(turn.reasoning ? [reasoningItem(turn)] : []),
    ...(turn.text ? [messageItem(turn, last ? 'completed' : status(turn))] : []),
    ...turn.calls.map((call) => callItem(call, call === last ? status(turn) : 'completed')),
  ];
}

function reasoningItem({ id, reasoning: text }: Turn): Item {
  const added = { id: `rs_${id}`, type: 'reasoning', summary: [] };
  const part = { type: 'summary_text', text };
  const done = { ...added, summary: [part], encrypted_content: `encrypted_${id}` };
  const events = (place: object): Frame[] => {
    const at = { ...place, summary_index: 0 };
    return [
      typedFrame('response.reasoning_summary_part.added', { ...at, part: { ...part, text: '' } }),
      ...deltas('reasoning_summary_text', at, 'text', text),
      typedFrame('response.reasoning_summary_part.done', { ...at, part }),
    ];
  };
  return { added, done, events };
}

function messageItem({ id, text, finish }: Turn, status: string): Item {
  const [type, field] = finish === 'refusal' ? ['refusal', 'refusal'] : ['output_text', 'text'];
  const part = { type, [field]: text, ...(field === 'text' && { annotations: [] }) };
  const done = { id: `msg_${id}`, type: 'message', role: 'assistant', status, content: [part] };
  const events = (place: object): Frame[] => {
    const at = { ...place, content_index: 0 };
    return [
      typedFrame('response.content_part.added', { ...at, part: { ...part, [field]: '' } }),
      ...deltas(type, at, field, text),
      typedFrame('response.content_part.done', { ...at, part }),
    ];
  };
  return { added: { ...done, status: 'in_progress', content: [] }, done, events };
}

function callItem({ id, name, text }: TurnCall, status: string): Item {
  const done = {
    id: `fc_${id}`,
    type: 'function_call',
    call_id: id,
    name,
    arguments: text,
    status,
  };
  return {
    added: { ...done, status: 'in_progress', arguments: '' },
    done,
    events: (place) => deltas('function_call_arguments', place, 'arguments', text),
  };
}

function deltas(subject: string, place: object, field: string, text: string): Frame[] {
  return [
    ...chunksOf(text).map((delta) =>
      typedFrame(`response.${subject}.delta`, { ...place, delta }, true),
    ),
    typedFrame(`response.${subject}.done`, { ...place, [field]: text }),
  ];
}
