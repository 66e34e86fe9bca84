import { type Script, scriptedModel } from '@agentrig/providers/testing';
import type { Tracer } from '@agentrig/trace';
import { traceMiddleware } from '@agentrig/trace/ai-sdk';
import { traceFetch } from '@agentrig/trace/fetch';
import { traceChatModel } from '@agentrig/trace/langchain';
import type { CallTape } from '@agentrig/trace/replay';
import * as ai from '../ai-sdk/app.test-support.js';
import { CLIENTS, readAll } from '../fetch/clients.test-support.js';
import * as langchain from '../langchain/apps.test-support.js';

type App = (tracer: Tracer, tape: CallTape, script: Script) => Promise<string>;

/** Agents that stream, on each stack and format, and give the text that they were sent. */
export const APPS: [string, App][] = [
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
