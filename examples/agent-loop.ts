// A refund agent on the real OpenAI client, with each of the seven packages wired in by hand.
// Its model is scripted to misbehave three times.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CostTracker, estimateTokens } from '@agentrig/cost';
import { AgenticGate, handleResponse } from '@agentrig/gate';
import { normalizeUsage, readResponse } from '@agentrig/providers';
import { scriptedModel } from '@agentrig/providers/testing';
import { retryCall } from '@agentrig/retry';
import { schemaInstruction, structuredCall } from '@agentrig/schema';
import { defineTool } from '@agentrig/tools';
import { loadTrace, summarizeTrace, Tracer, traceTimeline } from '@agentrig/trace';
import OpenAI from 'openai';
import { z } from 'zod';

const MODEL = 'gpt-4o-mini';
const MAX_OUTPUT_TOKENS = 500;
const MAX_TURNS = 10;

const receipt = z.object({ orderId: z.string(), refundedCents: z.number() });
type Receipt = z.infer<typeof receipt>;
type Message = OpenAI.ChatCompletionMessageParam;

const model = scriptedModel([
  { status: 429, headers: { 'retry-after-ms': '200' } },
  { toolCalls: [{ name: 'refund', arguments: { orderId: 'A1', cents: 'all of it' } }] },
  { toolCalls: [{ name: 'refund', arguments: { orderId: 'A1', cents: 2500 } }] },
  'The refund is on its way.',
  'Here: {"orderId": "A1", "refundedCents": "twenty-five dollars"}',
  "Of course:\n```json\n{'orderId': 'A1', 'refundedCents': 2500,}\n```",
]);
const openai = new OpenAI({
  baseURL: 'http://localhost/v1',
  apiKey: 'unused',
  maxRetries: 0,
  fetch: model,
});

const traceFile = join(mkdtempSync(join(tmpdir(), 'agentrig-demo-')), 'run.jsonl');
const tracer = new Tracer(traceFile);
const { onEvent } = tracer;
const tracker = new CostTracker({ budgetUsd: 0.01 });
const gate = new AgenticGate({
  onEvent,
  onGateFailure: ({ error }) => console.log(`The gate told the model: ${error}`),
});

const refund = defineTool({
  name: 'refund',
  description: 'Refunds an order.',
  schema: z.object({ orderId: z.string(), cents: z.number().int().positive() }),
  execute: ({ orderId, cents }) =>
    tracer.span('tool_call', { tool: 'refund' }, () => {
      console.log(`The tool refunded ${cents} cents on order ${orderId}.`);
      return { refunded: true };
    }),
});
gate.registerTool({ ...refund, once: ({ orderId }) => orderId });

/** One attempt: the worst case is reserved before it, and what it cost is settled after it. */
async function attempt(messages: Message[], signal: AbortSignal): Promise<OpenAI.ChatCompletion> {
  const tools = gate.specs('openai');
  const inputTokens = 2 * estimateTokens([...messages, ...tools]);
  const hold = await tracker.reserve(MODEL, { inputTokens, outputTokens: MAX_OUTPUT_TOKENS });
  try {
    return await tracer.span('llm_call', { model: MODEL }, async (span) => {
      const request = { model: MODEL, messages, tools, max_completion_tokens: MAX_OUTPUT_TOKENS };
      const response = await openai.chat.completions.create(request, { signal });
      const usage = normalizeUsage('openai', response);
      span.set({
        input_tokens: usage?.inputTokens,
        output_tokens: usage?.outputTokens,
        cost_usd: hold.settle(usage),
      });
      return response;
    });
  } finally {
    hold.release();
  }
}

function ask(messages: Message[]): Promise<OpenAI.ChatCompletion> {
  return retryCall(({ signal }) => attempt(messages, signal), { onEvent, baseDelayMs: 100 });
}

/** Calls the model and runs its tools until it has a whole answer. Each turn joins `history`. */
async function converse(history: Message[]): Promise<void> {
  for (let turns = 0; turns < MAX_TURNS; turns++) {
    const turn = await handleResponse(gate, await ask(history));
    history.push(...turn.messages);
    if (turn.finishReason === 'stop') return;
    if (turn.toolCalls.length === 0) throw new Error(`The model stopped: ${turn.finishReason}.`);
  }
  throw new Error(`The model gave no answer in ${MAX_TURNS} turns.`);
}

async function runAgent(task: string): Promise<Receipt> {
  const history: Message[] = [{ role: 'user', content: task }];
  await converse(history);

  history.push({ role: 'user', content: `Now the receipt. ${schemaInstruction(receipt)}` });
  const callModel = async (messages: Message[]) => readResponse('openai', await ask(messages));
  return (await structuredCall(callModel, history, receipt, { onEvent })).value;
}

const answer = await tracer.span('agent', () =>
  runAgent('Order A1 never arrived. Refund its 2500 cents.'),
);
await tracer.close();

const records = await loadTrace(traceFile);
const { spans, events, errors, inputTokens, outputTokens } = summarizeTrace(records);
console.log(`\nAnswer: ${JSON.stringify(answer)}`);
console.log(
  `Cost:   $${tracker.totalCostUsd.toFixed(6)} for ${inputTokens} input and ${outputTokens} output tokens`,
);
console.log(`Trace:  spans ${spans}, events ${events}, errors ${errors}, in ${traceFile}\n`);
console.log(traceTimeline(records));
