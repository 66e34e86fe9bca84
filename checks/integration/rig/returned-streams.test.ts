import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import {
  Budget,
  createRig,
  memorySink,
  priceUsage,
  type RigOptions,
  type RunOptions,
  ToolLoopError,
} from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { rigChatModel } from '@agentrig/all/langchain';
import { sqliteState } from '@agentrig/all/sql';
import { listen } from '@agentrig/internal/testing/serve';
import { type Script, scriptedModel } from '@agentrig/providers/testing';
import { MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import {
  createAgentUIStreamResponse,
  createUIMessageStream,
  createUIMessageStreamResponse,
  streamText,
  ToolLoopAgent,
} from 'ai';
import OpenAI from 'openai';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  AGENT,
  ANSWER,
  CALL_REFUND,
  collect,
  modelOn,
  readText,
  refundTool,
} from '../ai-sdk/app.test-support.js';
import { ask, CALL_USD, MODEL, USAGE } from './agent.test-support.js';

const WHOLE = { text: ANSWER, usage: USAGE };
const CUT = { text: ANSWER, fault: 'end-early', afterChunks: 1 } as const;
const CLIENT = { baseURL: 'http://127.0.0.1:1/v1', apiKey: 'test', maxRetries: 0 };
const ENDS_WITH_ERROR = /data: {"type":"error","errorText":"[^"]+"}\n\ndata: \[DONE\]\n\n$/;

function setUp(script: Script = () => WHOLE, options: RigOptions = {}) {
  const sink = memorySink();
  const fetch = scriptedModel(script);
  const onEvent = vi.fn();
  const retry = { baseDelayMs: 0 };
  const rig = createRig({ fetch, trace: sink, record: true, retry, onEvent, ...options });
  const model = rigModel(rig, modelOn(fetch));
  const { tools, execute } = refundTool();
  const guarded = rigTools(rig, tools);
  const spans = (name: string) =>
    sink.lines.filter((line) => line.type === 'span' && line.name === name);
  const stream = () => streamText({ ...AGENT, model, tools: guarded });
  return { rig, sink, fetch, onEvent, execute, spans, model, guarded, stream };
}

type Setup = ReturnType<typeof setUp>;

function signal(): { promise: Promise<void>; resolve(): void } {
  let resolve = (): void => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

describe('a UI message stream', () => {
  const ROUTES: Record<string, (setup: Setup) => Promise<Response>> = {
    'a response': ({ rig, stream }) => rig.run(() => stream().toUIMessageStreamResponse()),
    'a result': async ({ rig, stream }) => (await rig.run(stream)).toUIMessageStreamResponse(),
    "an agent's response": ({ rig, model, guarded }) =>
      rig.run(() =>
        createAgentUIStreamResponse({
          agent: new ToolLoopAgent({ model, tools: guarded, maxOutputTokens: 1000 }),
          uiMessages: [{ id: 'q', role: 'user', parts: [{ type: 'text', text: AGENT.prompt }] }],
        }),
      ),
    chunks: async ({ rig, stream }) =>
      createUIMessageStreamResponse({ stream: await rig.run(() => stream().toUIMessageStream()) }),
    'a merged stream': ({ rig, stream }) =>
      rig.run(() =>
        createUIMessageStreamResponse({
          stream: createUIMessageStream({
            execute: ({ writer }) => writer.merge(stream().toUIMessageStream()),
          }),
        }),
      ),
  };

  describe.each(Object.entries(ROUTES))('returned as %s', (_name, route) => {
    test('keeps its run open, which has ended when the body does', async () => {
      const setup = setUp([{ ...CALL_REFUND, usage: USAGE }, WHOLE]);
      const response = await route(setup);
      expect(setup.spans('run')).toEqual([]);
      expect(await response.text()).toMatch(/"finish".*\n\ndata: \[DONE\]\n\n$/);
      const [run] = setup.spans('run');
      expect(run).toMatchObject({ status: 'ok' });
      const call = { parent_id: run.span_id, cost_usd: CALL_USD };
      expect(setup.spans('llm_call')).toMatchObject([call, call]);
    });

    test.each<[string, Script, string]>([
      ['is cut', [CUT], 'TruncatedStreamError'],
      ['never begins', [{ status: 401 }], 'AI_APICallError'],
    ])('ends with an error part and fails the run if the answer %s', async (_how, script, name) => {
      const setup = setUp(script);
      expect(await (await route(setup)).text()).toMatch(ENDS_WITH_ERROR);
      expect(setup.spans('run')).toMatchObject([{ status: 'error', error: { name } }]);
      expect(setup.spans('llm_call')).toMatchObject([{ status: 'error', error: { name } }]);
    });

    test('counts the call that was under way when the client left', async () => {
      const setup = setUp([{ ...WHOLE, delayMs: 20 }]);
      void (await route(setup)).body?.cancel();
      await setup.rig.flush();
      expect(setup.spans('run')).toMatchObject([{ status: 'aborted' }]);
      expect(setup.spans('llm_call')).toMatchObject([{ cost_usd: CALL_USD }]);
    });

    test('tells the client that the rig has ended the run', async () => {
      const setup = setUp(() => CALL_REFUND);
      expect(await (await route(setup)).text()).toMatch(ENDS_WITH_ERROR);
      expect(setup.spans('run')).toMatchObject([{ error: { name: 'ToolLoopError' } }]);
    });
  });

  test('is replayed, and says so if it leaves a recorded call out', async () => {
    const { rig, sink, fetch, stream } = setUp([CALL_REFUND, WHOLE]);
    const route = () => stream().toUIMessageStreamResponse();
    const read = async (response: Response) => (await response.text()).replace(/aitxt-\w+/g, '');
    const live = await read(await rig.run(route));
    expect(await read(await rig.replay(sink.lines, route))).toBe(live);
    expect(fetch.requests).toHaveLength(2);
    const empty = await rig.replay(sink.lines, async function* () {});
    await expect(collect(empty)).rejects.toMatchObject({ name: 'ReplayDivergenceError' });
  });
});

describe('a failed answer does not look whole', () => {
  test.each<[string, Script]>([
    ['is cut', [CUT]],
    ['never begins', [{ status: 401 }]],
  ])('in a text response, if it %s', async (_how, script) => {
    const { rig, spans, stream } = setUp(script);
    await expect((await rig.run(() => stream().toTextStreamResponse())).text()).rejects.toThrow();
    expect(spans('run')).toMatchObject([{ status: 'error' }]);
  });

  test('in the text of a result that a UI reads too', async () => {
    const { rig, stream } = setUp([CUT]);
    const result = await rig.run(stream);
    const truncated = { name: 'TruncatedStreamError' };
    await Promise.all([
      expect(result.toUIMessageStreamResponse().text()).resolves.toMatch(ENDS_WITH_ERROR),
      expect(readText(result)).rejects.toMatchObject(truncated),
      expect(result.text).rejects.toMatchObject(truncated),
    ]);
  });
});

describe('a response', () => {
  test.each([
    ['no body', () => new Response(null, { status: 204 })],
    ['a whole body', () => Response.json({ ok: true })],
  ])('with %s is returned as it is, after the end of its run', async (_name, make) => {
    const { rig, spans } = setUp();
    const response = make();
    expect(await rig.run(() => response)).toBe(response);
    expect(spans('run')).toMatchObject([{ status: 'ok' }]);
    expect(await response.text()).toBe(await make().text());
  });

  test('keeps its class, its private state and its headers', async () => {
    class WithCookies extends Response {
      readonly #headers = this.headers;
      get cookies() {
        return { set: (cookie: string) => this.#headers.append('set-cookie', cookie) };
      }
    }
    const init = { status: 201, statusText: 'Made', headers: { 'set-cookie': 'a=1' } };
    const body = ReadableStream.from([new TextEncoder().encode('Hi')]);
    const response = await setUp().rig.run(() => new WithCookies(body, init));
    response.cookies.set('b=2');
    expect(response).toBeInstanceOf(WithCookies);
    expect(response).toMatchObject({ status: 201, statusText: 'Made' });
    expect(response.headers.getSetCookie()).toEqual(['a=1', 'b=2']);
    expect(await response.text()).toBe('Hi');
  });

  test('makes the calls of a body of bytes in its run', async () => {
    const { rig, spans } = setUp();
    async function* body() {
      await ask(rig);
      yield new TextEncoder().encode('Hi');
    }
    expect(await (await rig.run(() => new Response(body()))).text()).toBe('Hi');
    expect(spans('llm_call')).toMatchObject([{ parent_id: spans('run')[0].span_id }]);
  });

  test('keeps its URL, and a body that can be read into a buffer', async () => {
    const { rig, spans } = setUp();
    const response = await rig.run(() => fetch('data:,Hi'));
    expect(response).toMatchObject({ url: 'data:,Hi', type: 'basic' });
    const reader = response.body?.getReader({ mode: 'byob' });
    expect((await reader?.read(new Uint8Array(8)))?.value).toHaveLength(2);
    expect((await reader?.read(new Uint8Array(8)))?.done).toBe(true);
    expect(spans('run')).toMatchObject([{ status: 'ok' }]);
  });
});

describe.each<[string, (setup: Setup) => AsyncIterable<unknown> | Promise<AsyncIterable<unknown>>]>(
  [
    ['a generator', (setup) => answer(setup)],
    ['an iterable', (setup) => ({ [Symbol.asyncIterator]: () => answer(setup) })],
    ['a web stream', (setup) => ReadableStream.from(answer(setup))],
    ['a Node stream', (setup) => Readable.from(answer(setup))],
    ['a textStream', ({ stream }) => stream().textStream],
    ["a client's stream", ({ rig }) => clientStream(rig)],
    [
      "a graph's stream",
      ({ rig, fetch }) => {
        const chat = new ChatOpenAI({
          model: MODEL,
          ...CLIENT,
          configuration: { ...CLIENT, fetch },
        });
        const model = rigChatModel(rig, chat);
        return new StateGraph(MessagesAnnotation)
          .addNode('answer', async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
          .addEdge('__start__', 'answer')
          .compile()
          .stream({ messages: ['Go'] }, { streamMode: 'messages' });
      },
    ],
  ],
)('%s', (_name, open) => {
  test('makes its calls in its run, and in the replay of that', async () => {
    const setup = setUp();
    const { rig, sink, spans, fetch } = setup;
    const chunks = await collect(await rig.run(() => open(setup)));
    expect(spans('run')).toMatchObject([{ status: 'ok' }]);
    expect(spans('llm_call')).toMatchObject([{ parent_id: spans('run')[0].span_id }]);
    const replayed = await collect(await rig.replay(sink.lines, () => open(setup)));
    expect([replayed.length, fetch.requests.length]).toEqual([chunks.length, 1]);
  });

  test('fails its run', async () => {
    const setup = setUp([CUT]);
    await expect(collect(await setup.rig.run(() => open(setup)))).rejects.toThrow();
    expect(setup.spans('run')).toMatchObject([{ status: 'error' }]);
    expect(setup.spans('llm_call')).toMatchObject([{ status: 'error' }]);
  });

  test('aborts its run when the reader leaves', async () => {
    const setup = setUp([{ text: 'word '.repeat(200) }]);
    for await (const _chunk of await setup.rig.run(() => open(setup))) break;
    await setup.rig.flush();
    expect(setup.spans('run')).toMatchObject([{ status: 'aborted' }]);
  });
});

function clientStream({ fetch }: Setup['rig']) {
  const messages = [{ role: 'user' as const, content: 'Go' }];
  const client = new OpenAI({ ...CLIENT, fetch });
  return client.chat.completions.create({ model: MODEL, messages, stream: true });
}

async function* answer({ rig }: Setup) {
  yield* await clientStream(rig);
}

test("a client's stream is followed through its own methods", async () => {
  const { rig, spans } = setUp();
  const [left] = (await rig.run(() => clientStream(rig))).tee();
  await text(left.toReadableStream());
  expect(spans('run')).toMatchObject([{ status: 'ok' }]);
});

test("a client's helper ends its run without being iterated", async () => {
  const { rig, spans } = setUp();
  const client = new OpenAI({ ...CLIENT, fetch: rig.fetch });
  const helper = await rig.run(() =>
    client.chat.completions.stream({ model: MODEL, messages: [] }),
  );
  await rig.flush();
  expect(spans('run')).toMatchObject([{ status: 'ok' }]);
  expect(await helper.finalContent()).toBe(ANSWER);
});

test('a result that the callback has read ends its run at once', async () => {
  const { rig, spans, stream } = setUp();
  const result = await rig.run(async () => {
    const own = stream();
    await own.text;
    return own;
  });
  expect(spans('run')).toMatchObject([{ status: 'ok' }]);
  expect(await readText(result)).toBe(ANSWER);
});

test('a stream that nobody reads is not started, lets its run end, and can be read later', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { rig, spans } = setUp();
  const started = vi.fn(() => 'late');
  const stream = await rig.run(async function* () {
    yield started();
  });
  await Promise.all([rig.flush(), vi.advanceTimersByTimeAsync(4000)]);
  expect(spans('run')).toMatchObject([{ status: 'aborted' }]);
  expect(started).not.toHaveBeenCalled();
  expect(await collect(stream)).toEqual(['late']);
});

describe('a stream that is not read at once', () => {
  async function returnUnread(options: RunOptions) {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const setup = setUp(undefined, { strict: true, state: sqliteState(':memory:') });
    const stream = await setup.rig.run(options, async function* () {
      yield await ask(setup.rig);
    });
    return { ...setup, stream };
  }

  test.each([false, true])('keeps its run for a slow host (durable: %s)', async (durable) => {
    const { stream, spans } = await returnUnread({ id: 'slow', durable });
    await vi.advanceTimersByTimeAsync(30_000);
    await collect(stream);
    expect(spans('run')).toMatchObject([{ status: 'ok' }]);
    expect(spans('llm_call')).toMatchObject([{ cost_usd: CALL_USD }]);
  });

  test.each([
    ['after a minute', undefined, 61_000],
    ['soon if its client has left', AbortSignal.abort(), 4000],
  ])('lets its run end %s', async (_when, signal, waitMs) => {
    const { spans } = await returnUnread({ signal });
    await vi.advanceTimersByTimeAsync(waitMs);
    expect(spans('run')).toMatchObject([{ status: 'aborted' }]);
  });
});

test('a flush waits for a call that fell silent after its client had left', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { rig, fetch, spans } = setUp();
  const resume = signal();
  const pausing: typeof globalThis.fetch = async (...request) => {
    const response = await fetch(...request);
    const pause = new TransformStream({ flush: () => resume.promise });
    return new Response(response.body?.pipeThrough(pause), response);
  };
  const model = rigModel(rig, modelOn(pausing));
  const response = await rig.run(() => streamText({ ...AGENT, model }).toTextStreamResponse());
  const reader = response.body?.getReader();
  await reader?.read();
  void reader?.cancel();
  const flushed = rig.flush().then(() => spans('llm_call'));
  await vi.advanceTimersByTimeAsync(10_000);
  expect(spans('run')).toMatchObject([{ status: 'aborted' }]);
  resume.resolve();
  expect(await flushed).toMatchObject([{ cost_usd: CALL_USD }]);
});

test('a stream that swallows the error of a loop still throws it', async () => {
  const { rig, stream } = setUp(() => CALL_REFUND);
  const chunks = await rig.run(async function* () {
    yield await readText(stream()).catch(() => 'fine');
  });
  await expect(collect(chunks)).rejects.toThrow(ToolLoopError);
});

test('a run that is started by a returned stream is an inner run, which the outer one waits for', async () => {
  const { rig, spans } = setUp();
  const background = signal();
  const chunks = await rig.run({ tenant: 'acme' }, async function* () {
    yield rig.run({ id: 'inner' }, (run) => run.waitUntil(background.promise));
  });
  await collect(chunks);
  expect(spans('run')).toEqual([]);
  background.resolve();
  await rig.flush();
  expect(spans('run')).toMatchObject([{ inner_run_id: 'inner', tenant: 'acme' }, { status: 'ok' }]);
});

describe("a Node server's response", () => {
  async function serve(route: (response: ServerResponse) => Promise<unknown>): Promise<string> {
    let routing: Promise<unknown> | undefined;
    const server = await listen((_request, response) => {
      routing = route(response).catch(() => {});
    });
    onTestFinished(() => server.close());
    const body = await (await fetch(server.url)).text();
    await routing;
    return body;
  }

  test.each<[string, Script, string]>([
    ['is whole', [WHOLE], 'ok'],
    ['is cut', [CUT], 'error'],
    ['never begins', [{ status: 401 }], 'error'],
  ])('takes the status of a piped answer that %s', async (_how, script, status) => {
    const { rig, spans, stream } = setUp(script);
    const body = await serve((to) => rig.run(() => stream().pipeUIMessageStreamToResponse(to)));
    expect(body.includes('"type":"error"')).toBe(status === 'error');
    expect(spans('run')).toMatchObject([{ status }]);
  });

  test('ends with an error part if it is piped from the result of the run', async () => {
    const { rig, stream } = setUp([CUT]);
    const body = await serve(async (to) =>
      (await rig.run(stream)).pipeUIMessageStreamToResponse(to),
    );
    expect(body).toMatch(ENDS_WITH_ERROR);
  });

  test('keeps its run open if it is returned', async () => {
    const { rig, spans, stream } = setUp();
    const body = await serve((to) => rig.run(() => Readable.from(stream().textStream).pipe(to)));
    await rig.flush();
    expect([body, ...spans('llm_call').map(({ parent_id }) => parent_id)]).toEqual([
      ANSWER,
      spans('run')[0].span_id,
    ]);
  });
});

describe('a durable run', () => {
  const DURABLE = { id: 'chat', durable: true };

  test('is running until its body ends, and is then served whole', async () => {
    const { rig, fetch, execute, stream } = setUp([CALL_REFUND, WHOLE], {
      state: sqliteState(':memory:'),
    });
    const route = () => rig.run(DURABLE, () => stream().toTextStreamResponse());
    const response = await route();
    expect(await rig.runs.get('chat')).toMatchObject({ status: 'running' });
    expect(await response.text()).toBe(ANSWER);
    expect(await rig.runs.get('chat')).toMatchObject({ status: 'done' });
    expect(await (await route()).text()).toBe(ANSWER);
    expect([fetch.requests.length, execute.mock.calls.length]).toEqual([2, 1]);
  });

  test("has each call's cost in its trace", async () => {
    const { rig, spans, stream } = setUp(undefined, { state: sqliteState(':memory:') });
    await rig.run(DURABLE, () => ask(rig).then(() => stream().text));
    expect(spans('llm_call')).toMatchObject([{ cost_usd: CALL_USD }, { cost_usd: CALL_USD }]);
  });

  test('has stored its pause when its body ends, whatever else it waits for', async () => {
    const { rig, stream } = setUp([CALL_REFUND], {
      state: sqliteState(':memory:'),
      gate: { tools: { refund: { needsApproval: true } } },
    });
    const response = await rig.run(DURABLE, (run) => {
      run.waitUntil(signal().promise);
      return stream().toUIMessageStreamResponse();
    });
    expect(await response.text()).toMatch(/"type":"error".*data: \[DONE\]\n\n$/s);
    const waitingFor = [{ toolName: 'refund' }];
    expect(await rig.runs.get('chat')).toMatchObject({ status: 'paused', waitingFor });
  });
});

describe('waitUntil', () => {
  test('delays the end of the run, but neither its result nor its stream', async () => {
    const { rig, spans } = setUp();
    const start = signal();
    const stream = await rig.run((run) => {
      run.waitUntil(start.promise.then(() => ask(rig)));
      return Readable.from(['Hi']);
    });
    await once(stream.resume(), 'end');
    expect(spans('run')).toEqual([]);
    start.resolve();
    await rig.flush();
    expect(spans('run')).toMatchObject([{ status: 'ok' }]);
    expect(rig.cost.totalCostUsd).toBe(CALL_USD);
  });

  test('fails the run and reports it if the promise rejects', async () => {
    const { rig, spans, onEvent } = setUp();
    await rig.run({ id: 'r' }, (run) => run.waitUntil(Promise.reject(new Error('Not saved'))));
    await rig.flush();
    expect(spans('run')).toMatchObject([{ status: 'error', error: { message: 'Not saved' } }]);
    expect(onEvent.mock.calls.filter(([{ type }]) => !type.startsWith('run.'))).toEqual([
      [{ type: 'rig.wait_until_failed', runId: 'r', error: 'Not saved' }],
    ]);
  });

  test('reports a recorded call that its work leaves out of a replay', async () => {
    const { rig, sink, onEvent } = setUp();
    const later = () => new Promise((resolve) => setTimeout(resolve));
    await rig.run((run) => run.waitUntil(later().then(() => ask(rig))));
    await rig.flush();
    await rig.replay(sink.lines, (run) => run.waitUntil(later()));
    await rig.flush();
    expect(onEvent.mock.lastCall).toMatchObject([{ type: 'rig.wait_until_failed' }]);
  });

  test('does not open a run again, although a flush waits for it', async () => {
    const { rig, spans } = setUp();
    const run = await rig.run((own) => own);
    const saved = vi.fn();
    run.waitUntil(new Promise((resolve) => setTimeout(resolve)).then(saved));
    await rig.flush();
    expect([saved.mock.calls.length, spans('run').length]).toEqual([1, 1]);
    expect(() => run.waitUntil(saved as never)).toThrow('must be a promise');
  });
});

test("a route can tell from a tenant's budget that its next call would be refused", async () => {
  const { rig, stream } = setUp();
  const budget = new Budget({ limitUsd: 0.001 });
  const callUsd = priceUsage(MODEL, { inputTokens: 500, outputTokens: AGENT.maxOutputTokens });
  const statuses: number[] = [];
  for (let request = 0; request < 3; request++) {
    const isSpent = !(await budget.hasRoomFor(callUsd));
    const response = isSpent
      ? new Response(null, { status: 402 })
      : await rig.run({ budgets: [budget] }, () => stream().toUIMessageStreamResponse());
    expect(await response.text()).not.toContain('"error"');
    statuses.push(response.status);
  }
  expect(statuses).toEqual([200, 200, 402]);
});
