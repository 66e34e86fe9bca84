import { type Script, scriptedModel } from '@agentrig/providers/testing';
import { memorySink, Tracer } from '@agentrig/trace';
import { traceMiddleware } from '@agentrig/trace/ai-sdk';
import { traceFetch } from '@agentrig/trace/fetch';
import { traceChatModel } from '@agentrig/trace/langchain';
import { type CallTape, loadRecording, Recorder, Replayer } from '@agentrig/trace/replay';
import { expect, test } from 'vitest';
import * as ai from '../ai-sdk/app.test-support.js';
import { CLIENTS, readAll } from '../fetch/clients.test-support.js';
import * as langchain from '../langchain/apps.test-support.js';

const KEY = `sk-proj-${'Q7'.repeat(20)}`;
const TEXT = `The key is ${KEY}, so keep it safe. Now enter your password:`;
const CALLING = {
  text: TEXT,
  toolCalls: [{ name: 'refund', arguments: { orderId: KEY, password: 'Q7 Q7 Q7 Q7', amount: 1 } }],
};

type App = (tracer: Tracer, tape: CallTape, script: Script) => Promise<string>;

const APPS: [string, App][] = [
  ...ai.FORMATS.map((format): [string, App] => [
    `the AI SDK on ${format}`,
    async (tracer, tape, script) => {
      const { model } = ai.scripted(script, traceMiddleware(tracer, { tape }), format);
      const { steps } = await ai.ask('streamText', { model, tools: ai.refundTool().tools });
      return steps.map(({ text }) => text).join('');
    },
  ]),
  ...langchain.across(langchain.STREAMED_WAYS).map(({ format, way }): [string, App] => [
    `LangChain on ${format}, by ${way}`,
    (tracer, tape, script) => {
      const { refund } = langchain.refundTool();
      const model = traceChatModel(tracer, langchain.scripted(format, script).model, { tape });
      return langchain.textOf(langchain.toolGraph(model.bindTools([refund]), [refund]), way);
    },
  ]),
  ...CLIENTS.map((client): [string, App] => [
    `the client of ${client.name}`,
    async (tracer, tape, script) => {
      const fetch = traceFetch(tracer, { tape, fetch: scriptedModel(script) });
      const { text, error } = await readAll(client.stream({ fetch }));
      if (error) throw error;
      return text;
    },
  ]),
];

test.each(APPS)('a streamed secret stays out of a recording through %s', async (_, app) => {
  const sink = memorySink();
  const tracer = new Tracer(sink);
  const live = await app(tracer, new Recorder(tracer), [CALLING, 'Done.']);
  expect(live).toContain(TEXT);
  expect(JSON.stringify(sink.lines)).not.toMatch(/Q7|7Q|sk-p/);

  const tape = new Replayer(await loadRecording(sink.lines), { onWarning() {} });
  expect(await tape.run(() => app(new Tracer([]), tape, []))).toBe(live.replace(KEY, '[REDACTED]'));
  expect(tape.warnings).toContainEqual(expect.objectContaining({ reason: 'redacted' }));
});
