import { createRig, extractText, memorySink } from '@agentrig/all';
import { expectEqual } from './expect.mjs';

const reply = {
  model: 'gpt-4o-2024-08-06',
  choices: [{ message: { role: 'assistant', content: 'Hello.' }, finish_reason: 'stop' }],
  usage: { prompt_tokens: 1200, completion_tokens: 240 },
};

export async function smoke() {
  const responses = [new Response('Overloaded', { status: 503 }), Response.json(reply)];
  const trace = memorySink();
  const rig = createRig({
    fetch: async () => responses.shift(),
    retry: { baseDelayMs: 1 },
    budgetUsd: 1,
    trace,
    record: true,
  });
  const ask = async () => {
    const body = JSON.stringify({ model: 'gpt-4o', messages: [{ role: 'user', content: 'Hi' }] });
    const response = await rig.fetch('http://localhost/v1/chat/completions', {
      method: 'POST',
      body,
    });
    return extractText('openai', await response.json());
  };
  expectEqual([await rig.run(ask), await rig.replay(trace.lines, ask)], ['Hello.', 'Hello.']);
  expectEqual(rig.cost.totalCostUsd, 0.0054);
}
