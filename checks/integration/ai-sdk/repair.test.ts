import { StructuredOutputError } from '@agentrig/schema';
import { repairMiddleware } from '@agentrig/schema/ai-sdk';
import { generateText, jsonSchema, Output, streamText, ToolLoopAgent, tool } from 'ai';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import {
  AGENT,
  ANSWER,
  ask,
  CALL,
  CALL_REFUND,
  collect,
  EVERY_WAY,
  MODES,
  REFUND,
  refundSchema,
  refundTool,
  scripted,
} from './app.test-support.js';

const repairing = repairMiddleware();
const output = Output.object({ schema: refundSchema });
const GOOD = JSON.stringify(REFUND);
const BAD = JSON.stringify({ ...REFUND, amount: 'all of it' });

describe.each(EVERY_WAY)('$mode through $format', ({ mode, format }) => {
  it('finds the answer in prose without another request', async () => {
    const { model, requests } = scripted([`Sure!\n\`\`\`json\n${GOOD}\n\`\`\``], repairing, format);
    expect((await ask(mode, { model, output })).output).toEqual(REFUND);
    expect(requests).toHaveLength(1);
  });

  it('tells the model the path, counts every request, and runs no tool again', async () => {
    const usage = { inputTokens: 100, outputTokens: 10 };
    const script = [
      { ...CALL_REFUND, text: 'One moment.' },
      { text: BAD },
      CALL_REFUND,
      { text: GOOD },
    ].map((reply) => ({ ...reply, usage }));
    const { model, requests } = scripted(script, repairing, format);
    const { tools, execute } = refundTool();
    const result = await ask(mode, { model, tools, output });
    expect(result.output).toEqual(REFUND);
    expect(JSON.stringify(requests[2]?.body)).toMatch(/\$\.amount: .*expected number/);
    expect(execute).toHaveBeenCalledOnce();
    expect(result.steps.map(({ text }) => text)).toEqual([
      'One moment.',
      expect.stringContaining(GOOD.slice(1)),
    ]);
    expect(result.usage.totalTokens).toBe(440);
  });

  it.each([
    ['cut inside its arguments', { ...CALL_REFUND, fault: 'cut-arguments' }],
    ['whole, before a length stop', { ...CALL_REFUND, finishReason: 'length' }],
    ['one of two', { toolCalls: [CALL, CALL], fault: 'cut-arguments' }],
  ] as const)('never runs a call that is %s, and goes on', async (_name, reply) => {
    const { model, requests } = scripted([reply, ANSWER], repairing, format);
    const { tools, execute } = refundTool();
    expect((await ask(mode, { model, tools })).text).toBe(ANSWER);
    expect(execute).not.toHaveBeenCalled();
    expect(requests[1]?.toolResults).toEqual(
      reply.toolCalls?.map(() => expect.stringContaining('cut off')),
    );
  });
});

describe.each(MODES)('%s', (mode) => {
  it('leaves a valid answer as it was written', async () => {
    const text = JSON.stringify(REFUND, null, 2);
    expect((await ask(mode, { model: scripted([text], repairing).model, output })).text).toBe(text);
  });

  it('gives up after maxAttempts', async () => {
    const onEvent = vi.fn();
    const { model, requests } = scripted(() => BAD, repairMiddleware({ maxAttempts: 2, onEvent }));
    await expect(ask(mode, { model, output })).rejects.toBeInstanceOf(StructuredOutputError);
    expect(requests).toHaveLength(2);
    expect(onEvent.mock.calls.map(([{ type }]) => type)).toEqual([
      'schema.rejected',
      'schema.rejected',
    ]);
  });

  it('takes no answer that the output limit ended, however whole it looks', async () => {
    const { model } = scripted([{ text: '25', finishReason: 'length' }, '2500'], repairing);
    expect((await ask(mode, { model, output: Output.json() })).output).toBe(2500);
  });

  it('does not argue with a refusal', async () => {
    const { model, requests } = scripted([{ text: 'No.', finishReason: 'refusal' }], repairing);
    await expect(ask(mode, { model, output })).rejects.toThrow(/declined/);
    expect(requests).toHaveLength(1);
  });

  it("is no success when the correction's request fails", async () => {
    const { model } = scripted([CALL_REFUND, BAD, { status: 401 }], repairing);
    await expect(ask(mode, { model, output, tools: refundTool().tools })).rejects.toMatchObject({
      statusCode: 401,
    });
  });

  it.each([
    [
      'array',
      Output.array({ element: z.number() }),
      ['{"elements":["x"]}', '{"elements":[1,],}'],
      [1],
    ],
    [
      'choice',
      Output.choice({ options: ['yes', 'no'] }),
      ['{"result":"maybe"}', '{"result":"no"}'],
      'no',
    ],
    [
      "Zod's refinements",
      Output.object({ schema: z.object({ n: z.number().refine((n) => n % 2 === 0) }) }),
      ['{"n":1}', '{"n":2}'],
      { n: 2 },
    ],
    ['json', Output.json(), ['Here: {a: 1}'], { a: 1 }],
    [
      'jsonSchema()',
      Output.object({ schema: jsonSchema({ type: 'object', required: ['a'] }) }),
      ['{}', '{"a":1}'],
      { a: 1 },
    ],
    [
      'a schema that does not compile',
      Output.object({ schema: jsonSchema({ $ref: '#/nowhere' }) }),
      ['Here: {"a":1}'],
      { a: 1 },
    ],
    [
      "Zod's formats, defaults and transforms",
      Output.object({
        schema: z.object({
          to: z.email(),
          id: z.nanoid(),
          n: z.number().transform((n) => n + 1),
          on: z.boolean().default(true),
        }),
      }),
      ['Here: {"to":"a@b.co","id":"V1StGXR8_Z5jdHi6B-myT","n":1}'],
      { to: 'a@b.co', id: 'V1StGXR8_Z5jdHi6B-myT', n: 2, on: true },
    ],
  ])('covers %s', async (_name, kind, script, expected) => {
    expect(
      (await ask(mode, { model: scripted(script, repairing).model, output: kind })).output,
    ).toEqual(expected);
  });

  it('accepts a field that Zod would drop', async () => {
    const { model } = scripted(() => JSON.stringify({ ...REFUND, note: 'Done.' }), repairing);
    expect((await ask(mode, { model, output })).output).toEqual(REFUND);
  });

  it('neither asks approval for a cut-off call nor hands it to the client', async () => {
    const tools = { refund: tool({ inputSchema: refundSchema, needsApproval: true }) };
    const { model } = scripted([{ ...CALL_REFUND, finishReason: 'length' }, ANSWER], repairing);
    const { steps, text } = await ask(mode, { model, tools });
    expect(steps[0]?.content.slice(-2)).toMatchObject([{ invalid: true }, { type: 'tool-error' }]);
    expect(text).toBe(ANSWER);
  });
});

it('repairs for a ToolLoopAgent, and keeps the rejected reply out of its history', async () => {
  const agent = new ToolLoopAgent({ model: scripted([BAD, GOOD], repairing).model, output });
  const result = await agent.generate({ prompt: 'Refund A1.' });
  expect(result.output).toEqual(REFUND);
  expect(JSON.stringify(result.responseMessages)).not.toContain('all of it');
});

it('leaves plain text alone', async () => {
  expect(
    (await generateText({ ...AGENT, model: scripted(["{a: 'b',}"], repairing).model })).text,
  ).toBe("{a: 'b',}");
});

describe('a streamed object', () => {
  const note = 'A "long" note {with [brackets \\ that takes several chunks';
  const schema = z.object({ note: z.string(), amount: z.number(), to: z.email().optional() });
  const whole = { note, amount: 25 };
  const streamed = <Kind extends Output.Output>(
    kind: Kind,
    replies: unknown[],
    middleware = repairing,
  ) => {
    const script = replies.map((reply) =>
      typeof reply === 'string' ? reply : JSON.stringify(reply),
    );
    return streamText({ ...AGENT, output: kind, model: scripted(script, middleware).model });
  };

  it('grows as it would without repair', async () => {
    const partials = (middleware: typeof repairing) =>
      collect(streamed(Output.object({ schema }), [whole], middleware).partialOutputStream);
    const ours = await partials(repairing);
    expect(ours.length).toBeGreaterThan(5);
    expect(await partials(repairMiddleware({ repairStreams: false }))).toEqual(
      expect.arrayContaining(ours),
    );
  });

  it.each<[string, unknown[]]>([
    ['a wrong field', [{ note: `${note} at first`, amount: 'all of it, please' }, whole]],
    ['a missing field', [{ note }, whole]],
    ['an unknown field', [{ note, total: 'twenty-five euros' }, whole]],
    ['a bad optional field', [{ note, to: 'nobody that I know of', amount: 25 }, whole]],
    ['a cut', [JSON.stringify(whole).slice(0, 40), whole]],
    ['a trailing comma', [`${JSON.stringify(whole, null, 1).slice(0, -1)},}`]],
    ['prose after it', [`${JSON.stringify(whole)} Anything {else}?`]],
  ])('grows, and ends as the valid answer after %s', async (_name, replies) => {
    const result = streamed(Output.object({ schema }), replies);
    const partials = await collect(result.partialOutputStream);
    expect(partials.length).toBeGreaterThan(3);
    expect([partials.at(-1), await result.output, JSON.parse(await result.text)]).toEqual([
      whole,
      whole,
      whole,
    ]);
  });

  const list = Output.array({ element: schema });
  const [one, two, three] = [1, 2, 3].map((amount) => ({ note, amount }));

  it('gives each element of a corrected list once, in order', async () => {
    const result = streamed(list, [
      { elements: [one, { note }, three] },
      { elements: [one, two, three] },
    ]);
    expect(await collect(result.elementStream)).toEqual([one, two, three]);
  });

  it('fails if the correction takes back an element or a member that was sent', async () => {
    const reordered = streamed(list, [{ elements: [one, { note }] }, { elements: [two, one] }]);
    await expect(collect(reordered.elementStream)).rejects.toBeInstanceOf(StructuredOutputError);
    const dropped = streamed(Output.object({ schema }), [{ to: 'a@b.co', note }, whole]);
    await expect(dropped.output).rejects.toBeInstanceOf(StructuredOutputError);
  });

  it('is never whole JSON if no answer is valid', async () => {
    let text = '';
    const reading = async (): Promise<void> => {
      for await (const delta of streamed(Output.object({ schema }), [{ note }, {}, {}]).textStream)
        text += delta;
    };
    await expect(reading()).rejects.toBeInstanceOf(StructuredOutputError);
    expect(() => JSON.parse(text)).toThrow();
  });
});

it('refuses bad options', () => {
  expect(() => repairMiddleware({ maxAttempts: 0 })).toThrow(/maxAttempts/);
  expect(() => repairMiddleware({ retries: 1 } as never)).toThrow(/retries/);
});
