import { CostTracker } from '@agentrig/cost';
import { costMiddleware } from '@agentrig/cost/ai-sdk';
import { fallbackMiddleware, retryMiddleware } from '@agentrig/retry/ai-sdk';
import { repairMiddleware } from '@agentrig/schema/ai-sdk';
import { memorySink, Tracer } from '@agentrig/trace';
import { traceMiddleware, traceTools } from '@agentrig/trace/ai-sdk';
import { type CallTape, loadRecording, Recorder, Replayer } from '@agentrig/trace/replay';
import { Output, streamText, tool } from 'ai';
import { describe, expect, it } from 'vitest';
import {
  AGENT,
  ANSWER,
  ask,
  CALL_REFUND,
  collect,
  MODES,
  NO_WAIT,
  REFUND,
  refundSchema,
  refundTool,
  scripted,
} from './app.test-support.js';

const usage = { inputTokens: 100, outputTokens: 10 };

function tracing() {
  const sink = memorySink();
  const spans = () => sink.lines.filter(({ type }) => type === 'span');
  return { tracer: new Tracer(sink), sink, spans };
}

describe.each(MODES)('%s', (mode) => {
  it("writes a span for each of the SDK's attempts and for each tool, with no data", async () => {
    const { tracer, sink, spans } = tracing();
    const { model } = scripted(
      [{ status: 429, headers: { 'retry-after': '0' } }, CALL_REFUND, { text: ANSWER, usage }],
      traceMiddleware(tracer),
    );
    await ask(mode, { model, tools: traceTools(tracer, refundTool().tools) });
    expect(spans().filter(({ name }) => name === 'llm_call')).toMatchObject([
      { status: 'error', model: 'gpt-4o-mini', provider: 'openai' },
      { status: 'ok', finish_reason: 'tool-calls' },
      { status: 'ok', input_tokens: 100, output_tokens: 10 },
    ]);
    expect(spans().filter(({ name }) => name === 'tool_call')).toMatchObject([
      { status: 'ok', tool: 'refund' },
    ]);
    expect(JSON.stringify(sink.lines)).not.toContain('A1');
  });

  it('replays with no request and no tool run', async () => {
    const { tracer, sink } = tracing();
    const { tools, execute } = refundTool();
    const run = (tape: CallTape, script: Parameters<typeof scripted>[0]) =>
      ask(mode, {
        model: scripted(script, traceMiddleware(tracer, { tape })).model,
        tools: traceTools(tracer, tools, { tape }),
      });
    const live = await run(new Recorder(tracer), [CALL_REFUND, ANSWER]);
    const replayed = await run(new Replayer(await loadRecording(sink.lines)), []);
    expect(replayed.text).toBe(ANSWER);
    expect(replayed.steps[1]?.response.timestamp).toEqual(live.steps[1]?.response.timestamp);
    expect(execute).toHaveBeenCalledOnce();
  });

  it('composes with every other piece, and each billed attempt is metered once', async () => {
    const { tracer, spans } = tracing();
    const tracker = new CostTracker({ budgetUsd: 1 });
    const perModel = [retryMiddleware(NO_WAIT), costMiddleware(tracker), traceMiddleware(tracer)];
    const backup = scripted(
      [
        { text: '{}', usage },
        { text: JSON.stringify(REFUND), usage },
      ],
      perModel,
      'anthropic',
    );
    const { model } = scripted(
      () => ({ status: 503 }),
      [repairMiddleware(), fallbackMiddleware([backup.model]), ...perModel],
    );
    expect(
      (await ask(mode, { model, output: Output.object({ schema: refundSchema }) })).output,
    ).toEqual(REFUND);
    expect(spans()).toHaveLength(8);
    expect(spans().at(-1)?.cost_usd).toBeCloseTo(tracker.totalCostUsd / 2, 10);
    expect(tracker.byModel()).toEqual({
      'claude-sonnet-4-5': expect.objectContaining({ calls: 2 }),
    });
  });
});

it('leaves preliminary outputs and thrown errors as they are', async () => {
  const { tracer, spans } = tracing();
  const error = new Error('Declined.');
  async function* steps(): AsyncGenerator<string> {
    yield 'started';
    throw error;
  }
  const tools = traceTools(tracer, {
    refund: tool({ inputSchema: refundSchema, execute: () => steps() }),
  });
  const parts = await collect(
    streamText({ ...AGENT, model: scripted([CALL_REFUND, ANSWER]).model, tools }).stream,
  );
  expect(parts.find((part) => part.type === 'tool-result')).toMatchObject({
    output: 'started',
    preliminary: true,
  });
  expect(parts.find((part) => part.type === 'tool-error')?.error).toBe(error);
  expect(spans()).toMatchObject([{ status: 'error' }]);
});
