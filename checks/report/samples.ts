// Traces to make reports of.
import { createRig, handleResponse, type Rig, RunPausedError } from '@agentrig/all';
import { sqliteState } from '@agentrig/all/sql';
import { scriptedModel } from '@agentrig/providers/testing';
import { memorySink, type TraceLine } from '@agentrig/trace';
import { traceHtml } from '@agentrig/trace/html';
import { generateRuns } from '../../packages/trace/src/report/runs/generated-runs.test-support.js';

export { generateRuns };

export const PROMPT = 'Order A1 never arrived. Please refund it.';
const SYSTEM = 'You answer the tickets of a shop. Look an order up before you refund it. '.repeat(
  30,
);
const THREE_DAYS_MS = 3 * 86_400_000;

export function reportOf(
  lines: readonly TraceLine[],
  { title = 'runs', content = false } = {},
): string {
  const sink = memorySink();
  for (const line of lines) sink.write(line);
  return traceHtml(sink.records, { title, content: content ? lines : undefined });
}

/** A recorded run that pauses for an approval, and is resumed three days later. */
export async function approvedRun(prompt = PROMPT): Promise<TraceLine[]> {
  const trace = memorySink();
  const model = scriptedModel([
    { toolCalls: [{ name: 'lookup', arguments: '{"orderId": "A1",}' }] },
    { text: 'It was lost.', toolCalls: [{ name: 'refund', arguments: { orderId: 'A1' } }] },
    'I have refunded $125.00 to your card.',
  ]);
  const rig = createRig({
    trace,
    record: true,
    fetch: model,
    state: sqliteState(':memory:'),
    gate: { tools: { refund: { needsApproval: true } } },
  });
  const schema = { type: 'object', properties: { orderId: { type: 'string' } } };
  rig.gate.registerTool({
    name: 'lookup',
    schema,
    execute: () => ({ carrier: 'lost', cents: 12_500 }),
  });
  rig.gate.registerTool({ name: 'refund', schema, execute: () => ({ receipt: 'R-77' }) });

  const ticket = { id: 'ticket-42', tenant: 'acme', durable: true };
  await rig
    .run(ticket, () => answer(rig, prompt))
    .catch((error) => {
      if (!RunPausedError.find(error)) throw error;
    });
  const beforePause = trace.lines.length;
  const scope = { tenant: ticket.tenant };
  for (const { id } of (await rig.runs.get(ticket.id, scope))?.waitingFor ?? []) {
    await rig.runs.decide(ticket.id, id, { approved: true }, scope);
  }
  await rig.run(ticket, () => answer(rig, prompt));
  return trace.lines.map((line, index) => {
    const time = Date.parse(line.ts) - (index < beforePause ? THREE_DAYS_MS : 0);
    return { ...line, ts: new Date(time).toISOString() };
  });
}

async function answer(rig: Rig, prompt: string): Promise<string> {
  const messages: unknown[] = [
    { role: 'system', content: SYSTEM },
    { role: 'user', content: prompt },
  ];
  for (;;) {
    const tools = rig.gate.specs('openai');
    const response = await rig.fetch('http://127.0.0.1:1/v1/chat/completions', {
      method: 'POST',
      body: JSON.stringify({ model: 'gpt-4o-mini', max_tokens: 200, messages, tools }),
    });
    const turn = await handleResponse(rig.gate, await response.json());
    if (turn.done) return turn.text;
    messages.push(...turn.messages);
  }
}
