// A Chat Completions server in this process. It never parses a request, so it costs next to nothing.
import { isStreamed, MODEL, streamOf, type Task, TOOL_NAME, USAGE } from './task.js';

const usage = {
  prompt_tokens: USAGE.inputTokens,
  completion_tokens: USAGE.outputTokens,
  total_tokens: USAGE.inputTokens + USAGE.outputTokens,
};

/** A task's frames are made once, and are in no run's time. */
const frames = new WeakMap<Task, Uint8Array[]>();

/** A `fetch` that plays the task once. */
export function wireModel(task: Task): typeof fetch {
  let page = 0;
  return async (_input, init) => {
    // `JSON.stringify` leaves a long text in pieces, and its first reader pays to join them. Any
    // real `fetch` reads it, so that cost is not the rig's.
    if (typeof init?.body === 'string') Buffer.byteLength(init.body);
    if (!isStreamed(task)) return Response.json(completion(task, ++page));
    const body = frames.get(task) ?? framesOf(task);
    frames.set(task, body);
    return new Response(streamOf(body), { headers: { 'content-type': 'text/event-stream' } });
  };
}

function completion({ pages, chunks }: Task, page: number): object {
  const call = { name: TOOL_NAME, arguments: JSON.stringify({ page }) };
  const tool_calls = [{ id: `call_${page}`, type: 'function', function: call }];
  const choice =
    page <= pages.length
      ? { message: { role: 'assistant', content: null, tool_calls }, finish_reason: 'tool_calls' }
      : { message: { role: 'assistant', content: chunks[0] }, finish_reason: 'stop' };
  const head = { id: `chatcmpl-${page}`, created: 1, model: MODEL, object: 'chat.completion' };
  return { ...head, choices: [{ index: 0, ...choice }], usage };
}

function framesOf({ chunks }: Task): Uint8Array[] {
  const head = { id: 'chatcmpl-1', created: 1, model: MODEL, object: 'chat.completion.chunk' };
  const delta = (delta: object, finish_reason: string | null = null): string =>
    JSON.stringify({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  return [
    delta({ role: 'assistant', content: '' }),
    ...chunks.map((content) => delta({ content })),
    delta({}, 'stop'),
    JSON.stringify({ ...head, choices: [], usage }),
    '[DONE]',
  ].map((data) => new TextEncoder().encode(`data: ${data}\n\n`));
}
