import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import { retryFetch } from '@agentrig/retry/fetch';
import { ReplayDivergenceError } from '@agentrig/trace/replay';
import Anthropic from '@anthropic-ai/sdk';
import { InvokeModelWithResponseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { awsEventStream } from '../../../packages/providers/src/formats/bedrock/event-stream.js';
import {
  API_KEY,
  anthropic,
  bedrock,
  CALLS,
  CLIENTS,
  type Connection,
  chatBody,
  converse,
  failureOf,
  openai,
  readAll,
  stainless,
} from './clients.test-support.js';
import { recording } from './recording.test-support.js';

const text = 'Die Rückerstattung 💶 ist unterwegs.';
const usage = { inputTokens: 1200, outputTokens: 300 };

describe.each(CALLS)('$title', ({ call, model, isOwnError }) => {
  it('is traced, and replays on another port with its failures and with no request', async () => {
    const headers = { 'set-cookie': 'session=crumbs' };
    const { url, close } = await serve(
      scriptedModel([
        { status: 503, headers },
        { text, usage },
      ]),
    );
    onTestFinished(close);
    const run = recording(fetch, { redact: false });
    expect(await call({ fetch: retryFetch({ fetch: run.fetch, baseDelayMs: 0 }), url })).toBe(text);

    expect(run.spans()).toMatchObject([
      { status: 'error' },
      { status: 'ok', model, input_tokens: 1200, output_tokens: 300 },
    ]);
    for (const kept of [API_KEY, 'crumbs', url]) expect(run.text()).not.toContain(kept);

    const replay = await run.replay();
    expect(await call({ fetch: retryFetch({ fetch: replay.fetch, baseDelayMs: 0 }) })).toBe(text);
    replay.finish();
  });

  it("replays a failure as the client's own error", async () => {
    const run = recording(scriptedModel([{ status: 400, message: 'Too long.' }]));
    const live = await failureOf(call(run));
    const replayed = await failureOf(call(await run.replay()));

    expect(isOwnError(replayed)).toBe(true);
    expect(String(replayed)).toBe(String(live));
  });

  it('names the first difference, through a client with its retries on', async () => {
    const run = recording(scriptedModel([text]));
    await call(run);
    const replay = await run.replay();
    const fetch = vi.fn(replay.fetch);
    const error = await failureOf(call({ fetch, prompt: 'Refund B2.', retries: 2 }));

    expect(ReplayDivergenceError.find(error)).toMatchObject({
      path: expect.stringMatching(/^\$\.(input|messages\[0\]|contents\[0\])/),
      actual: 'Refund B2.',
    });
    expect(fetch).toHaveBeenCalledOnce();
  });

  it('records the answer as text that can be redacted', async () => {
    const run = recording(scriptedModel(['X1 is the code.']), { redact: [/X1/] });
    expect(await call(run)).toBe('X1 is the code.');
    expect(await call(await run.replay())).toBe('[REDACTED] is the code.');
  });
});

describe.each(CLIENTS)('a stream from $name', (client) => {
  it.each(['error-event', 'end-early', 'disconnect'] as const)(
    'reads on %s as it does untraced, live and in replay',
    async (fault) => {
      const script = [{ text, fault, afterChunks: 2 }];
      const read = async (to: Connection) => {
        const { text, error } = await readAll(client.stream(to));
        return [text, String(error)];
      };
      const bare = await read({ fetch: scriptedModel(script) });
      const run = recording(scriptedModel(script));

      expect(await read(run)).toEqual(bare);
      expect(await read(await run.replay())).toEqual(bare);
    },
  );
});

it('counts a reader that leaves at the final event as a success', async () => {
  const model = scriptedModel([{ text, usage }]);
  const neverEnding = new TransformStream();
  const run = recording(async (...request) => {
    void (await model(...request)).body?.pipeTo(neverEnding.writable, { preventClose: true });
    return new Response(neverEnding.readable);
  });
  const { messages } = new Anthropic(stainless(run));
  for await (const { type } of await messages.create({
    ...chatBody(anthropic.model),
    stream: true,
  })) {
    if (type === 'message_stop') break;
  }
  await vi.waitFor(() => expect(run.spans()).toMatchObject([{ status: 'ok', output_tokens: 300 }]));
});

it('matches a recording behind a gateway', async () => {
  const run = recording(scriptedModel([text]));
  await openai.ask(run);
  const { fetch } = await run.replay();
  expect(await openai.ask({ fetch, url: 'http://localhost:8787/gateway/openai' })).toBe(text);
});

it("follows Anthropic's format inside Bedrock's InvokeModel", async () => {
  const body = { anthropic_version: 'bedrock-2023-05-31', ...chatBody(''), model: undefined };
  const reply = await scriptedModel([{ text, usage }])('http://localhost/v1/messages', {
    method: 'POST',
    body: JSON.stringify({ ...body, stream: true }),
  });
  const events = (await reply.text()).match(/(?<=^data: ).*/gm) ?? [];
  const frames = events.map((event) =>
    awsEventStream.encode(
      JSON.stringify({ bytes: Buffer.from(event).toString('base64') }),
      'chunk',
    ),
  );
  const read = async (to: Connection): Promise<string[]> => {
    const input = { modelId: converse.model, body: JSON.stringify(body) };
    const output = await bedrock(to).send(new InvokeModelWithResponseStreamCommand(input));
    const seen: string[] = [];
    for await (const { chunk } of output.body ?? [])
      seen.push(new TextDecoder().decode(chunk?.bytes));
    return seen;
  };
  const run = recording(async () => new Response(Buffer.concat(frames)));

  expect(await read(run)).toEqual(events);
  expect(run.spans()).toMatchObject([{ model: converse.model, output_tokens: 300 }]);
  expect(run.text()).toContain('text_delta');
  expect(await read(await run.replay())).toEqual(events);
});
