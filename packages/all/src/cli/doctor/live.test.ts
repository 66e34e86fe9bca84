import { type LoopbackServer, serve } from '@agentrig/internal/testing/serve';
import {
  type ScriptedRequest,
  type ScriptedStep,
  scriptedModel,
} from '@agentrig/providers/testing';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { runCaptured } from '../run-captured.test-support.js';

const KEY = 'sk-test-Zq8Lm3Vx7Rt2Yw9Bn4Kc6Hd1';
const FORMATS = ['openai', 'openai-responses', 'anthropic', 'gemini'];
const USAGE = { inputTokens: 20, outputTokens: 5 };
const BOOKING = { name: 'book_room', arguments: { city: 'Oslo', nights: 3 } };
const SOUND = {
  call: { text: 'Marmalade.', usage: USAGE },
  stream: { text: 'marmalade', usage: USAGE },
  tool: { toolCalls: [BOOKING], usage: USAGE },
  rejection: { status: 400, message: 'At least one message is required.' },
};

type ProbeName = keyof typeof SOUND;
type Steps = Partial<Record<ProbeName, ScriptedStep>>;

function probeOf({ body, stream }: ScriptedRequest): ProbeName {
  if (stream) return 'stream';
  if (body.tools) return 'tool';
  return JSON.stringify(body).includes('marmalade') ? 'call' : 'rejection';
}

/** A provider that does all that it is asked, except for `steps`. */
function provider(steps: Steps = {}) {
  return scriptedModel((request) => ({ ...SOUND, ...steps })[probeOf(request)]);
}

async function start(handle: Parameters<typeof serve>[0]): Promise<LoopbackServer> {
  const server = await serve(handle);
  onTestFinished(() => server.close());
  return server;
}

/** A sound provider, with one change to the text of every reply. */
function rewriting(from: string | RegExp, to: string) {
  const model = provider();
  return async (request: Request) => {
    const response = await model(request);
    return new Response((await response.text()).replace(from, to), response);
  };
}

async function live(...args: string[]) {
  const { exitCode, stdout, stderr } = await runCaptured('doctor', '--live', '--json', ...args);
  expect(stderr).toBe('');
  const report = JSON.parse(stdout);
  expect(exitCode).toBe(report.ok ? 0 : 1);
  const checks = Object.fromEntries(
    report.live.providers[0].checks.map((check) => [check.name, check]),
  );
  return { ok: report.ok, ...report.live, checks, stdout };
}

async function liveAt(handle: Parameters<typeof serve>[0], ...args: string[]) {
  return live('--base-url', (await start(handle)).url, ...args);
}

function keysSent({ headers }: ScriptedRequest): string {
  return ['authorization', 'x-api-key', 'x-goog-api-key'].map((name) => headers.get(name)).join('');
}

beforeEach(() => {
  for (const name of Object.keys(process.env)) {
    if (/_(API_KEY|BASE_URL|API_BASE|API_URL)$/.test(name)) vi.stubEnv(name, undefined);
  }
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});

describe.each(FORMATS)('a server that speaks %s', (format) => {
  test('passes if it is sound, with four requests that each limit their output', async () => {
    const model = provider();
    const { ok, checks } = await liveAt(model, '--format', format);
    const passed = { ok: true, read: true, priced: true, classified: true };
    expect(checks).toMatchObject({ call: passed, stream: passed, tool: passed, rejection: passed });
    expect(ok).toBe(true);
    expect(model.requests.map(probeOf)).toEqual(['call', 'stream', 'tool', 'rejection']);
    for (const request of model.requests) {
      expect(request.provider).toBe(format);
      expect(JSON.stringify(request.body)).toMatch(/"max\w+okens":1024\b/);
    }
  });

  test.each<[string, ProbeName, object, string[]]>([
    ['another word', 'call', { text: 'jam' }, ['read']],
    ['a word that comes twice', 'stream', { text: 'marmalademarmalade' }, ['read']],
    ['another tool', 'tool', { toolCalls: [{ ...BOOKING, name: 'book' }] }, ['read']],
    [
      'other arguments',
      'tool',
      { toolCalls: [{ ...BOOKING, arguments: { city: 'Oslo', nights: '3' } }] },
      ['read'],
    ],
    ['two calls', 'tool', { toolCalls: [BOOKING, BOOKING] }, ['read']],
    ['no call', 'tool', { toolCalls: [], text: 'Booked.' }, ['read', 'classified']],
    ['no usage', 'call', { usage: null }, ['priced']],
    ['no usage', 'stream', { usage: null }, ['priced']],
    ['counts of zero', 'tool', { usage: { inputTokens: 0, outputTokens: 0 } }, ['priced']],
    ['too much output', 'call', { usage: { inputTokens: 20, outputTokens: 1025 } }, ['priced']],
    ['an unlisted model', 'call', { model: 'unlisted' }, ['priced']],
    ['a page', 'rejection', { body: '<html>Bad Request</html>' }, ['read']],
    ['a status that is retried', 'rejection', { status: 500 }, ['classified']],
    ['advice to retry', 'rejection', { headers: { 'x-should-retry': 'true' } }, ['classified']],
    ['another kind of error', 'rejection', { message: 'prompt is too long' }, ['classified']],
    ['a missing path', 'rejection', { status: 404 }, ['classified']],
    ['a status that may be billed', 'rejection', { status: 504 }, ['priced', 'classified']],
  ])('fails on %s in the %s', async (_, probe, change, wrong) => {
    const model = provider({ [probe]: { ...SOUND[probe], ...change } });
    const { ok, checks } = await liveAt(model, '--format', format);
    const aspects = ['read', 'priced', 'classified'];
    expect(aspects.filter((aspect) => checks[probe][aspect] === false)).toEqual(wrong);
    expect(Object.keys(checks).filter((name) => !checks[name].ok)).toEqual([probe]);
    expect(ok).toBe(false);
  });

  test.each<[string, ProbeName, ScriptedStep, string]>([
    ['a wrong key', 'call', { status: 401 }, 'The server wants a key'],
    [
      'a retired model',
      'call',
      { status: 404, message: 'The model does not exist.' },
      'model is retired',
    ],
    ['an empty account', 'call', { status: 402 }, 'no credit'],
    [
      'a long rate limit',
      'call',
      { status: 429, headers: { 'retry-after': '600' } },
      'busy or down',
    ],
    ['half a reply', 'call', { text: 'marmalade', fault: 'end-early' }, 'could not be read'],
    [
      'an early end',
      'stream',
      { text: 'marmalade', fault: 'end-early', afterChunks: 1 },
      'could not be read',
    ],
    [
      'an error event',
      'stream',
      { text: 'marmalade', fault: 'error-event', afterChunks: 1 },
      'could not be read',
    ],
    ['reasoning without end', 'stream', { text: '', finishReason: 'length' }, 'reasons less'],
    ['a rate limit', 'rejection', { status: 429, headers: { 'retry-after': '600' } }, 'busy'],
    ['a wrong path', 'call', { status: 404, body: '404 page not found' }, 'such as /v1'],
    ['a web server', 'call', { status: 405, body: '<html>Not Allowed</html>' }, 'such as /v1'],
  ])('diagnoses %s in the %s', async (_, probe, step, diagnosis) => {
    const model = provider({ [probe]: step });
    const { ok, checks } = await liveAt(model, '--format', format);
    expect(checks[probe]).toMatchObject({ ok: false, read: null, priced: null, classified: null });
    expect(checks[probe].detail).toContain(diagnosis);
    expect(ok).toBe(false);
    if (probe === 'call') expect(new Set(model.requests.map(probeOf))).toEqual(new Set(['call']));
  });
});

test("doubts token counts that do not add up to the provider's total", async () => {
  const { checks } = await liveAt(rewriting('"total_tokens":25', '"total_tokens":12'));
  expect(checks.call).toMatchObject({ read: true, priced: false, classified: true });
  expect(checks.call.detail).toContain("the provider's total of 12");
});

test.each([
  ['a dated model', '"gpt-6-luna-2026-09-22"'],
  ['a costly tier', '"gpt-6-astra","service_tier":"ultrafast"'],
])('passes a reply that names %s', async (_, named) => {
  expect((await liveAt(rewriting(/"gpt-6-luna"/g, named))).ok).toBe(true);
});

test('skips the rejection if the server answers a request without messages', async () => {
  const { ok, checks } = await liveAt(provider({ rejection: 'Hello.' }));
  expect(checks.rejection).toMatchObject({ ok: false, skipped: true, classified: null });
  expect(ok).toBe(true);
});

test("passes a rejection that comes from the model's chat template", async () => {
  const rejection = { status: 500, message: 'Jinja Exception: No messages provided.' };
  expect((await liveAt(provider({ rejection }))).checks.rejection.ok).toBe(true);
});

test.each([
  ['gpt-6-luna', { max_completion_tokens: 1024, reasoning_effort: 'none' }],
  ['gpt-9-unlisted', { max_completion_tokens: 1024 }],
  ['gpt-oss-20b', { max_tokens: 1024 }],
])('offers %s a tool with the settings that it accepts', async (name, expected) => {
  const model = provider();
  await liveAt(model, '--model', name, '--price', 'free');
  const { model: _model, messages: _messages, tools: _tools, ...settings } = model.requests[2].body;
  expect(settings).toEqual(expected);
});

test.each([
  ['/', 'gemini-3.5-flash-lite', '/v1beta'],
  ['/v1/', 'gemini-3.5-flash-lite', '/v1'],
  ['/v1beta', 'models/gemini-3.5-flash-lite', '/v1beta'],
])('asks Gemini at %s for %s without doubling a part of the path', async (path, name, version) => {
  const model = provider();
  const { url } = await start(model);
  await live('--base-url', url + path, '--format', 'gemini', '--model', name);
  expect(model.requests[0].url).toBe(
    `${url}${version}/models/gemini-3.5-flash-lite:generateContent`,
  );
});

test('fails a server that answers a stream in one piece', async () => {
  const model = provider();
  const { checks } = await liveAt(async (request) => {
    const body = (await request.text()).replace('"stream":true', '"stream":false');
    return model(request.url, { method: 'POST', body });
  });
  expect([checks.call.ok, checks.stream.ok]).toEqual([true, false]);
});

test.each([
  ['a page', () => new Response('<html>Sign in</html>')],
  ['another shape', () => Response.json({ answer: 'marmalade' })],
])('says that it cannot read %s', async (_, handle) => {
  expect((await liveAt(handle)).checks.call.detail).toContain('could not be read');
});

test.each([
  ['call', '0.1'],
  // The call ahead of it must have time to pass.
  ['stream', '5'],
])('gives up on a %s that hangs, and counts what it may cost', async (probe, seconds) => {
  const model = provider({ [probe]: { text: 'marmalade', fault: 'stall', afterChunks: 1 } });
  const { checks } = await liveAt(model, '--timeout', seconds);
  expect(checks[probe].detail).toContain('raise --timeout');
  expect(checks[probe].costUsd).toBeGreaterThan(0);
});

test('passes a call that needed its retry, and says so', async () => {
  const model = scriptedModel((request) =>
    request.index === 0 ? { status: 503 } : SOUND[probeOf(request)],
  );
  const { ok, checks } = await liveAt(model);
  expect(checks.call.detail).toContain('with an attempt that failed');
  expect(ok).toBe(true);
});

test('diagnoses a refused connection, which costs nothing', async () => {
  const server = await serve(provider());
  await server.close();
  const { checks, spentUsd } = await live('--base-url', server.url);
  expect(checks.call.detail).toMatch(/^The connection failed.*ECONNREFUSED/);
  expect(checks.stream).toMatchObject({ ok: false, skipped: true });
  expect(spentUsd).toBe(0);
});

test('prints each verdict, and what it spent', async () => {
  const { url } = await start(provider({ stream: { text: 'jam', usage: USAGE } }));
  const { exitCode, stdout } = await runCaptured('doctor', '--live', '--base-url', url);
  expect(stdout.split('\n').slice(5)).toEqual([
    `openai: gpt-6-luna at ${url}`,
    'ok   call: read, priced, classified. 20 input and 5 output tokens counted as $0.0000045.',
    'FAIL stream: NOT read, priced, classified. The answer should be "marmalade", but was read as "jam". 20 input and 5 output tokens counted as $0.0000045.',
    'ok   tool: read, priced, classified. 20 input and 5 output tokens counted as $0.0000045.',
    'ok   rejection: read, priced, classified. Status 400 was classified as invalid_request, final: "At least one message is required."',
    '',
    "Spent $0.0000135 of a budget of $0.05, by agentrig's own count.",
    '',
  ]);
  expect(exitCode).toBe(1);
});

describe('the budget', () => {
  test('stops the requests that no longer fit', async () => {
    const model = provider({
      call: { text: 'marmalade', usage: { inputTokens: 20, outputTokens: 200 } },
    });
    const { checks, spentUsd } = await liveAt(model, '--budget', '0.0006');
    expect(model.requests.map(probeOf)).toEqual(['call']);
    expect(checks.stream.detail).toContain('Raise --budget');
    expect(spentUsd).toBe(0.000102);
  });

  test('keeps a model without a price from being asked', async () => {
    const model = provider();
    const { checks } = await liveAt(model, '--model', 'local:8b');
    expect(checks.call.detail).toContain('--price free');
    expect(model.requests).toEqual([]);
  });

  test.each([
    ['local:8b', 'free', 0],
    ['local:8b', '2,10', 0.00027],
    ['gpt-4o', '2,10', 0.00027],
  ])('counts %s at --price %s, whichever name it answers by', async (name, price, usd) => {
    const model = provider({ call: { ...SOUND.call, model: '/models/local.gguf' } });
    const { ok, spentUsd } = await liveAt(model, '--model', name, '--price', price);
    expect({ ok, spentUsd }).toEqual({ ok: true, spentUsd: usd });
  });
});

describe('keys', () => {
  const VENDORS = ['OPENAI', 'ANTHROPIC', 'GEMINI', 'GROQ', 'DEEPSEEK'];

  /** Stands in for the whole network, so that no request leaves this process. */
  function withEveryKey() {
    for (const vendor of VENDORS) vi.stubEnv(`${vendor}_API_KEY`, `key-of-${vendor}`);
    const model = provider();
    vi.stubGlobal('fetch', model);
    return model;
  }

  function routesOf({ requests }: ReturnType<typeof provider>): string[] {
    const calls = requests.filter((request) => probeOf(request) === 'call');
    return calls.map((request) => `${request.url} ${keysSent(request)}`).sort();
  }

  test('are not used without --live', async () => {
    const model = withEveryKey();
    const { stdout } = await runCaptured('doctor', '--json');
    expect(Object.keys(JSON.parse(stdout))).toEqual(['ok', 'checks']);
    expect(model.requests).toEqual([]);
  });

  test('each go to their own vendor, under one budget', async () => {
    const model = withEveryKey();
    const { ok, spentUsd, providers } = await live();
    expect(routesOf(model)).toEqual([
      'https://api.anthropic.com/v1/messages key-of-ANTHROPIC',
      'https://api.deepseek.com/chat/completions Bearer key-of-DEEPSEEK',
      'https://api.groq.com/openai/v1/chat/completions Bearer key-of-GROQ',
      'https://api.openai.com/v1/chat/completions Bearer key-of-OPENAI',
      'https://api.openai.com/v1/responses Bearer key-of-OPENAI',
      'https://generativelanguage.googleapis.com/v1beta/models/gemini-3.5-flash-lite:generateContent key-of-GEMINI',
    ]);
    expect(ok).toBe(true);
    const costs = providers.flatMap(({ checks }) => checks.map(({ costUsd }) => costUsd));
    expect(spentUsd).toBeCloseTo(
      costs.reduce((sum, usd) => sum + usd),
      12,
    );
  });

  test("go to the proxies that the SDKs' variables name", async () => {
    const model = withEveryKey();
    vi.stubEnv('OPENAI_BASE_URL', 'http://127.0.0.1/openai/v1/');
    vi.stubEnv('ANTHROPIC_BASE_URL', 'http://127.0.0.1/anthropic/v1');
    vi.stubEnv('GOOGLE_GEMINI_BASE_URL', 'http://127.0.0.1/google');
    vi.stubEnv('GROQ_BASE_URL', 'http://127.0.0.1/groq');
    vi.stubEnv('DEEPSEEK_API_BASE', 'http://127.0.0.1/deepseek?team=7');
    expect((await live()).ok).toBe(true);
    expect(routesOf(model)).toEqual([
      'http://127.0.0.1/anthropic/v1/messages key-of-ANTHROPIC',
      'http://127.0.0.1/deepseek/chat/completions?team=7 Bearer key-of-DEEPSEEK',
      'http://127.0.0.1/google/v1beta/models/gemini-3.5-flash-lite:generateContent key-of-GEMINI',
      'http://127.0.0.1/groq/openai/v1/chat/completions Bearer key-of-GROQ',
      'http://127.0.0.1/openai/v1/chat/completions Bearer key-of-OPENAI',
      'http://127.0.0.1/openai/v1/responses Bearer key-of-OPENAI',
    ]);
  });

  test('go only to the provider that is named, for the model that is named', async () => {
    const model = withEveryKey();
    await live('--provider', 'anthropic', '--model', 'claude-haiku-5-5');
    expect(model.requests.map((request) => request.model)).toEqual(
      Array(4).fill('claude-haiku-5-5'),
    );
  });

  test.each(FORMATS)('go to a --base-url of %s only if one is named', async (format) => {
    const model = withEveryKey();
    const args = ['--base-url', 'http://127.0.0.1/own', '--format', format];
    await live(...args);
    await live(...args, '--key-env', 'GROQ_API_KEY');
    expect(model.requests.map((request) => keysSent(request).replace('Bearer ', ''))).toEqual([
      ...Array(4).fill(''),
      ...Array(4).fill('key-of-GROQ'),
    ]);
    for (const { url } of model.requests) expect(url).toMatch(/^http:\/\/127.0.0.1\/own\//);
  });

  test('do not follow a redirect', async () => {
    vi.stubEnv('OWN_KEY', KEY);
    const elsewhere = provider();
    const { url } = await start(elsewhere);
    const redirect = () => Response.redirect(`${url}/v1/messages`, 307);
    const { checks } = await liveAt(redirect, '--format', 'anthropic', '--key-env', 'OWN_KEY');
    expect(checks.call.detail).toContain('redirect, which is never followed');
    expect(elsewhere.requests).toEqual([]);
  });

  const ECHO = `Bad key ${KEY}, ${KEY.slice(0, 12)}***, ?token=in%2Fquery, in/query \x1b[2J\x9b\u202e\nok`;

  test.each<[string, Steps]>([
    ['an error', { call: { status: 401, message: ECHO } }],
    [
      'an error that is cut inside the key',
      { call: { status: 401, message: `${'. '.repeat(142)}${KEY}` } },
    ],
    ['a rejection', { rejection: { status: 400, body: ECHO } }],
    ['an answer', { stream: ECHO }],
    ["a model's name", { call: { ...SOUND.call, model: ECHO } }],
    ['a tool call', { tool: { toolCalls: [{ name: 'book_room', arguments: { city: ECHO } }] } }],
  ])('are hidden, and escapes are inert, in %s', async (_, steps) => {
    vi.stubEnv('OWN_KEY', KEY);
    const { url } = await start(provider(steps));
    const args = ['--base-url', `${url}/v1?token=in%2Fquery`, '--key-env', 'OWN_KEY'];
    const { stdout, stderr } = await runCaptured('doctor', '--live', ...args);
    for (const printed of [stdout + stderr, (await live(...args)).stdout]) {
      expect(printed).toContain('***');
      expect(printed).not.toMatch(/sk-test|Zq8L|query|[^\P{Cc}\n]|\u202e|^ok"/mu);
    }
  });

  test('are named by their variable when they are refused', async () => {
    vi.stubEnv('GEMINI_API_KEY', KEY);
    const refusal = { status: 400, message: 'API key not valid. Please pass a valid API key.' };
    vi.stubEnv('GOOGLE_GEMINI_BASE_URL', (await start(provider({ call: refusal }))).url);
    expect((await live()).checks.call.detail).toMatch(/^The key in GEMINI_API_KEY was refused\./);
  });
});

test.each([
  ['--live', '--live needs --base-url, or a key in one of OPENAI_API_KEY, ANTHROPIC_API_KEY'],
  ['--base-url http://127.0.0.1', 'needs --live'],
  ['--live --provider anthropic', 'anthropic needs a key in ANTHROPIC_API_KEY'],
  ['--live --provider groq --base-url http://127.0.0.1', 'cannot be used with'],
  ['--live --model gpt-4o', '--model needs'],
  ['--live --key-env BROKEN_KEY', 'need --base-url'],
  ['--live --base-url http://127.0.0.1 --price free', '--price needs --model'],
  ['--live --base-url http://127.0.0.1 --model m --price 1', 'input and output rates'],
  ['--live --base-url http://127.0.0.1 --budget 0', 'a number above 0'],
  [`--live --base-url 127.0.0.1:80/?key=${KEY}`, 'starts with http://'],
  [`--live --base-url http://${KEY}@127.0.0.1`, 'must not hold a user'],
  [`--live --base-url http://127.0.0.1 --key-env ${KEY}`, 'Give its name, not the key'],
  ['--live --base-url http://127.0.0.1 --key-env BROKEN_KEY', 'BROKEN_KEY holds a space'],
  [`--live --api-key=${KEY}`, "unknown option '--api-key'"],
])('doctor %s is refused before any request, and shows no key', async (line, message) => {
  vi.stubEnv('BROKEN_KEY', `${KEY}\n${KEY}`);
  const model = provider();
  vi.stubGlobal('fetch', model);
  const { exitCode, stdout, stderr } = await runCaptured('doctor', ...line.split(' '));
  expect({ exitCode, stdout, requests: model.requests }).toEqual({
    exitCode: 2,
    stdout: '',
    requests: [],
  });
  expect(stderr).toContain(message);
  expect(stderr).not.toContain(KEY);
});
