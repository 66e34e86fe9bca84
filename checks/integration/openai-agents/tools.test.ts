import { type RigOptions, RunPausedError, UnguardedToolError } from '@agentrig/all';
import { sqliteState } from '@agentrig/all/sql';
import { hasNode22 } from '@agentrig/internal/testing/node-version';
import { type Script, scriptedModel } from '@agentrig/providers/testing';
import type { Computer, FunctionTool, MCPServer, Tool } from '@openai/agents';
import OpenAI from 'openai';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { type Api, calling, EACH_WAY, finish, modelOn, sdk, setUp } from './agents.test-support.js';

const REFUND = { orderId: 'A1', cents: 2500 };
const ONCE: RigOptions = { gate: { tools: { refund: { once: (args) => args.orderId } } } };
const parameters = z.object({ orderId: z.string(), cents: z.number() });
const closed = new Error('The bank is closed.');

function refundTool(options: object): FunctionTool {
  const usual = { name: 'refund', description: '', parameters, execute: () => 'Paid.' };
  return sdk.tool({ ...usual, ...options }) as FunctionTool;
}

/** Has the model make each call in a turn of its own, and gives what it was told, live and replayed. */
async function told(tool: Tool, calls: object[] = [REFUND], options: RigOptions = {}) {
  const script = [...calls.map((args) => calling(tool.name, args)), 'Done.'];
  const { rig, model, fetch, recording } = setUp(script, options);
  const agent = new sdk.Agent({ name: 'a', model, tools: sdk.rigTools(rig, [tool]) });
  await rig.run({ id: 'r' }, () => finish(agent));
  await rig.replay(recording('r'), () => finish(agent));
  return fetch.requests.at(-1)?.toolResults ?? [];
}

describe.skipIf(!hasNode22)('a function tool', () => {
  test('that throws is not taken for one that paid', async () => {
    const execute = vi.fn().mockRejectedValue(closed);
    const results = await told(refundTool({ execute }), [REFUND, REFUND], ONCE);
    expect(results).toEqual(Array(2).fill(expect.stringMatching(/Outcome Unknown/)));
    expect(execute).toHaveBeenCalledOnce();
  });

  test('gives `isHarmless` and its `errorFunction` the error that it threw', async () => {
    const execute = vi.fn().mockRejectedValueOnce(closed).mockResolvedValue('Paid.');
    const errorFunction = (_: unknown, error: Error) => `Sorry: ${error.message}`;
    const refund = { once: () => 'A1', isHarmless: (error: unknown) => error === closed };
    const tool = refundTool({ execute, errorFunction });
    const results = await told(tool, [REFUND, REFUND], { gate: { tools: { refund } } });
    expect(results).toEqual(['Sorry: The bank is closed.', 'Paid.']);
  });

  test('whose `errorFunction` hides the error still says that the outcome is unknown', async () => {
    const tool = refundTool({ execute: () => Promise.reject(closed), errorFunction: () => 'No.' });
    expect(await told(tool, [REFUND], ONCE)).toEqual([
      expect.stringMatching(/^No\. The outcome is/),
    ]);
  });

  test('with `errorFunction: null` ends the run', async () => {
    const tool = refundTool({ execute: () => Promise.reject(closed), errorFunction: null });
    await expect(told(tool)).rejects.toMatchObject({ name: 'ToolCallError', error: closed });
  });

  test('sees its signal as it is, and its call', async () => {
    const { rig, model } = setUp([calling('refund', REFUND), 'Done.'], ONCE);
    const seen: unknown[] = [];
    async function execute(_: unknown, _run: unknown, details: { signal?: AbortSignal }) {
      await Promise.resolve();
      seen.push(details.signal?.aborted, rig.gate.invocationOf(details).tenant);
    }
    const tools = sdk.rigTools(rig, [refundTool({ execute })]);
    const { signal } = new AbortController();
    await rig.run({ tenant: 'acme', signal }, () =>
      finish(new sdk.Agent({ name: 'a', model, tools })),
    );
    expect(seen).toEqual([false, 'acme']);
  });

  test('is checked by its own schema before any policy', async () => {
    const [validate, needsApproval] = [vi.fn(), vi.fn(async () => false)];
    const trimmed = parameters.extend({
      orderId: z
        .string()
        .trim()
        .refine((id) => id !== 'B2'),
    });
    const calls = [{ cents: 'all' }, { ...REFUND, orderId: 'B2' }, { ...REFUND, orderId: ' A1 ' }];
    const tool = refundTool({ parameters: trimmed, needsApproval });
    const results = await told(tool, calls, { gate: { tools: { refund: { validate } } } });
    expect(results).toEqual([
      expect.stringMatching(/cents/),
      expect.stringMatching(/Failed/),
      'Paid.',
    ]);
    expect(validate.mock.calls).toEqual([[REFUND, expect.anything()]]);
    expect(needsApproval).toHaveBeenLastCalledWith(expect.anything(), REFUND, expect.any(String));
  });

  test('with a JSON Schema is checked by that, and may skip what is optional', async () => {
    const properties = { cents: { type: 'number' }, note: { type: 'string' } };
    const schema = { type: 'object', properties, required: ['cents'], additionalProperties: false };
    const results = await told(refundTool({ parameters: schema }), [
      { cents: 'all' },
      { cents: 1 },
    ]);
    expect(results).toEqual([expect.stringMatching(/cents/), 'Paid.']);
  });

  test('with an `invoke` of its own is called for real calls only', async () => {
    const inner = refundTool({ execute: () => Promise.reject(closed) });
    const invoke = vi.fn<FunctionTool['invoke']>((...args) => inner.invoke(...args));
    expect(await told({ ...inner, invoke }, [REFUND], ONCE)).toEqual([
      expect.stringMatching(/Outcome Unknown.*bank is closed/),
    ]);
    expect(invoke).toHaveBeenCalledOnce();
  });

  test('keeps its `timeoutMs`, and what it does about a timeout', async () => {
    const hanging = { execute: () => new Promise(() => {}), timeoutMs: 5 };
    expect(await told(refundTool(hanging))).toEqual([expect.stringMatching(/timed out/)]);
    const worded = refundTool({ ...hanging, timeoutErrorFunction: () => 'Too slow.' });
    expect(await told(worded)).toEqual(['Too slow.']);
    const raising = refundTool({ ...hanging, timeoutBehavior: 'raise_exception' });
    await expect(told(raising, [REFUND], ONCE)).rejects.toThrow(sdk.ToolTimeoutError);
  });

  test('keeps its guardrails and `isEnabled`', async () => {
    const { rejectContent } = sdk.ToolGuardrailFunctionOutputFactory;
    const refusing = (text: string) => [{ name: 'no', run: async () => rejectContent(text) }];
    const execute = vi.fn(() => 'Paid.');
    expect(await told(refundTool({ execute, inputGuardrails: refusing('In.') }))).toEqual(['In.']);
    expect(execute).not.toHaveBeenCalled();
    expect(await told(refundTool({ outputGuardrails: refusing('Out.') }))).toEqual(['Out.']);
    await expect(told(refundTool({ isEnabled: false }))).rejects.toThrow(/not found/);
  });

  test('says that a result is a repeat, unless it has to fit a schema', async () => {
    const [, repeat] = await told(refundTool({}), [REFUND, REFUND], ONCE);
    expect(repeat).toMatch(/already did this.*Paid/);
    const typed = { outputSchema: z.object({ id: z.string() }), execute: () => ({ id: 're_1' }) };
    const results = await told(refundTool(typed), [REFUND, REFUND], ONCE);
    expect(results).toEqual(Array(2).fill('{"id":"re_1"}'));
  });

  test('gives the model an image as an image, also in a repeat', async () => {
    const image = { data: new Uint8Array([1, 2, 3]), mediaType: 'image/png' };
    const { rig, model, fetch } = setUp(
      [calling('refund', REFUND), calling('refund', REFUND), 'Done.'],
      ONCE,
    );
    const tools = sdk.rigTools(rig, [refundTool({ execute: () => ({ type: 'image', image }) })]);
    await finish(new sdk.Agent({ name: 'a', model, tools }));
    const sent = JSON.stringify(fetch.requests[2]?.body.input);
    expect(sent.match(/"image_url":"data:image\/png;base64,AQID"/g)).toHaveLength(2);
  });

  test.each([
    ['a business key', ONCE, true],
    ['no key', {}, true],
    ['no key and a policy', {}, async () => true],
  ])(
    'with %s pays once for an approval that is resumed twice',
    async (_, options, needsApproval) => {
      const { rig, model } = setUp(
        ({ toolResults }) => (toolResults.length > 0 ? 'Done.' : calling('refund', REFUND)),
        options,
      );
      const execute = vi.fn(() => 'Paid.');
      const tools = sdk.rigTools(rig, [refundTool({ execute, needsApproval })]);
      const agent = new sdk.Agent({ name: 'a', model, tools });
      async function approve(saved: string) {
        const state = await sdk.RunState.fromString(agent, saved);
        for (const item of state.getInterruptions()) state.approve(item);
        return (await rig.run({}, () => finish(agent, state))).finalOutput;
      }

      const saved = (await finish(agent)).state.toString();
      expect(execute).not.toHaveBeenCalled();
      expect([await approve(saved), await approve(saved)]).toEqual(['Done.', 'Done.']);
      expect(execute).toHaveBeenCalledOnce();
      await approve((await finish(agent)).state.toString());
      expect(execute).toHaveBeenCalledTimes(options === ONCE ? 1 : 2);
    },
  );
});

describe.skipIf(!hasNode22)('other tools', () => {
  test("an MCP server's are loud if the agent has the server, and guarded if it has the tools", async () => {
    const callTool = vi.fn(async () => [{ type: 'text', text: 'Paid.' }]);
    const inputSchema = { type: 'object', properties: {}, required: [] };
    const listTools = async () => [{ name: 'refund', inputSchema }];
    const mcpServers = [{ name: 'shop', listTools, callTool } as unknown as MCPServer];
    const { rig, model } = setUp([], { ...ONCE, strict: true });
    const unguarded = rig.run({}, () => finish(new sdk.Agent({ name: 'a', model, mcpServers })));
    await expect(unguarded).rejects.toThrow(UnguardedToolError);

    const [tool] = await sdk.getAllMcpTools(mcpServers);
    await told(tool as Tool, [REFUND, REFUND], ONCE);
    expect(callTool).toHaveBeenCalledOnce();
  });

  function builtInTools(act: (what: string) => void): Tool[] {
    const output = [
      { stdout: 'a.txt', stderr: '', outcome: { type: 'exit', exitCode: 0 } as const },
    ];
    const acting =
      <Result>(what: string, result?: Result) =>
      async () => {
        act(what);
        return result as Result;
      };
    const others = ['doubleClick', 'scroll', 'type', 'wait', 'move', 'keypress', 'drag', 'click'];
    const computer = {
      ...Object.fromEntries(others.map((name) => [name, acting(name)])),
      screenshot: acting('screenshot', 'AQID'),
    } as unknown as Computer;
    const edit = acting<void>('edit');
    return [
      sdk.shellTool({ shell: { run: acting('shell', { output }) } }),
      sdk.applyPatchTool({ editor: { createFile: edit, updateFile: edit, deleteFile: edit } }),
      sdk.computerTool({
        computer: {
          create: () => computer,
          dispose: (run) => act(`dispose ${run.computer === computer}`),
        },
      }),
    ];
  }

  function builtInCalls() {
    const status = 'completed';
    return new sdk.ScriptedModel([
      [{ type: 'shell_call', callId: 'c1', status, action: { commands: ['ls'] } }],
      [
        {
          type: 'apply_patch_call',
          callId: 'c2',
          status,
          operation: { type: 'delete_file', path: 'a' },
        },
      ],
      [
        {
          type: 'computer_call',
          callId: 'c3',
          status,
          action: { type: 'click', x: 1, y: 2, button: 'left' },
        },
      ],
      [sdk.assistantMessage('Done.')],
    ]);
  }

  test('a shell, an editor and a computer are under their policies, and do not run in a replay', async () => {
    const approve = vi.fn(() => false);
    const { rig, recording } = setUp([], { gate: { tools: { apply_patch: { approve } } } });
    const acts: string[] = [];
    const tools = sdk.rigTools(
      rig,
      builtInTools((what) => acts.push(what)),
    );
    const agent = new sdk.Agent({ name: 'a', model: sdk.rigModel(rig, builtInCalls()), tools });
    await rig.run({ id: 'r' }, () => finish(agent));
    expect(acts.splice(0)).toEqual(['shell', 'click', 'screenshot', 'dispose true']);
    expect(approve).toHaveBeenCalledWith({ type: 'delete_file', path: 'a' }, expect.anything());
    expect((await rig.replay(recording('r'), () => finish(agent))).finalOutput).toBe('Done.');
    expect(acts).toEqual(['dispose true']);
  });

  test('a replay refuses them if they are not guarded', async () => {
    const { rig, recording } = setUp([]);
    const acts: string[] = [];
    const tools = builtInTools((what) => acts.push(what));
    const agent = new sdk.Agent({ name: 'a', model: sdk.rigModel(rig, builtInCalls()), tools });
    await rig.run({ id: 'r' }, () => finish(agent));
    acts.length = 0;
    await expect(rig.replay(recording('r'), () => finish(agent))).rejects.toThrow(
      UnguardedToolError,
    );
    expect(acts).not.toContain('shell');
  });
});

const RECEIPT = { cents: 2500 };

/** Triage hands off to Support, which has Billing as a tool, which has `refund`. */
const delegating: Script = ({ body, toolResults }) => {
  const offered = JSON.stringify(body.tools);
  if (offered.includes('transfer_to_Support')) return calling('transfer_to_Support');
  if (offered.includes('refund'))
    return toolResults.length > 0 ? 'Paid.' : calling('refund', RECEIPT);
  if (toolResults.some((result) => result.includes('Paid.')))
    return `So: ${JSON.stringify(RECEIPT)}`;
  return { toolCalls: [{ name: 'billing', arguments: { input: 'Pay.' } }, { name: 'mail' }] };
};

function agents(api: Api, options: RigOptions = {}, needsApproval = false) {
  const { rig, model, ...rest } = setUp(delegating, options, api);
  const outputType = z.object({ cents: z.number() });
  const pay = vi.fn(() => 're_1');
  const send = vi.fn(
    async (_args: unknown, _run: unknown, _details?: { signal?: AbortSignal }) => 'Sent.',
  );
  const refund = sdk.tool({
    name: 'refund',
    description: '',
    parameters: outputType,
    needsApproval,
    execute: pay,
  });
  const mail = sdk.tool({ name: 'mail', description: '', parameters: z.object({}), execute: send });
  const billing = new sdk.Agent({ name: 'billing', model, tools: sdk.rigTools(rig, [refund]) });
  const tools = sdk.rigTools(rig, [billing.asTool({}), mail]);
  const support = new sdk.Agent({ name: 'Support', model, tools, outputType });
  const triage = sdk.Agent.create({ name: 'Triage', model, handoffs: [support] });
  return { rig, triage, pay, send, ...rest };
}

describe.skipIf(!hasNode22).each(EACH_WAY)(
  'several agents on $api, streamed: $stream',
  ({ api, stream }) => {
    test('a handoff, an agent as a tool and an `outputType` are replayed', async () => {
      const { rig, triage, pay, fetch, recording } = agents(api, { strict: true });
      const work = () => finish(triage, 'Hi', { stream });
      const live = await rig.run({ id: 'r' }, work);
      const replayed = await rig.replay(recording('r'), work);
      expect([live.finalOutput, replayed.finalOutput]).toEqual([RECEIPT, RECEIPT]);
      expect(replayed.lastAgent?.name).toBe('Support');
      expect([fetch.requests.length, pay.mock.calls.length]).toEqual([5, 1]);
    });

    test('a durable run pauses inside an agent as a tool, and repeats nothing', async () => {
      const gate = { tools: { refund: { needsApproval: true } } };
      const { rig, triage, pay, send, fetch } = agents(api, {
        state: sqliteState(':memory:'),
        gate,
      });
      // It is still in flight when the pause passes through the runner, and must be left to finish.
      const toolEnded = new Promise((resolve) => triage.handoffs[0]?.on('agent_tool_end', resolve));
      send.mockImplementation(async (_args, _run, details) => {
        await toolEnded;
        await new Promise(setImmediate);
        details?.signal?.throwIfAborted();
        return 'Sent.';
      });
      const start = () =>
        rig.run(
          { id: 'r', durable: true },
          async () => (await finish(triage, 'Hi', { stream })).finalOutput,
        );

      await expect(start()).rejects.toThrow(RunPausedError);
      const [wait] = (await rig.runs.get('r'))?.waitingFor ?? [];
      expect(wait).toMatchObject({ toolName: 'refund', args: RECEIPT });
      await rig.runs.decide('r', wait?.id ?? '', { approved: true });
      expect([await start(), await start()]).toEqual([RECEIPT, RECEIPT]);
      expect([fetch.requests.length, pay.mock.calls.length, send.mock.calls.length]).toEqual([
        5, 1, 1,
      ]);
      expect(fetch.requests[4]?.toolResults.slice(-2)).toEqual(['Paid.', 'Sent.']);
    });
  },
);

describe.skipIf(!hasNode22)("the SDK's approval inside an agent as a tool", () => {
  test('is saved and resumed, and the pause is not kept as the result', async () => {
    const gate = { tools: { billing: { once: () => 'A1' } } };
    const { rig, triage, pay } = agents('responses', { gate }, true);
    const saved = (await rig.run({}, () => finish(triage))).state.toString();
    for (const _ of ['once', 'again']) {
      const state = await sdk.RunState.fromString(triage, saved);
      for (const item of state.getInterruptions()) state.approve(item);
      expect((await rig.run({}, () => finish(triage, state as never))).finalOutput).toEqual(
        RECEIPT,
      );
    }
    expect(pay).toHaveBeenCalledOnce();
  });

  test('cannot be replayed, which is never taken for an empty answer', async () => {
    const { rig, triage, recording } = agents('responses', {}, true);
    const work = async () => (await finish(triage)).interruptions.map(({ name }) => name);
    expect(await rig.run({ id: 'r' }, work)).toEqual(['refund']);
    await expect(rig.replay(recording('r'), work)).rejects.toThrow(/diverged/);
  });
});

test.skipIf(!hasNode22)(
  "a durable run warns of an agent as a tool whose model is not the rig's",
  async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const steps = [calling('bare', { input: 'Pay.' }), 'Paid.', 'Done.'];
    const { rig, model, fetch } = setUp(steps, { state: sqliteState(':memory:') });
    const bare = new sdk.Agent({ name: 'bare', model: modelOn('responses', fetch) });
    const agent = new sdk.Agent({ name: 'a', model, tools: sdk.rigTools(rig, [bare.asTool({})]) });
    await rig.run({ id: 'r', durable: true }, () => finish(agent));
    expect(warn).toHaveBeenCalledWith(expect.stringMatching(/agent behind tool 'bare'/));
  },
);

describe.skipIf(!hasNode22)('what the SDK hides from a gate', () => {
  test('a throw shows without stack traces, and whatever rewrites them', async () => {
    const { stackTraceLimit, prepareStackTrace } = Error;
    onTestFinished(() => void Object.assign(Error, { stackTraceLimit, prepareStackTrace }));
    Object.assign(Error, { stackTraceLimit: 0, prepareStackTrace: () => 'Hidden.' });
    const tool = refundTool({ execute: () => Promise.reject(closed), errorFunction: () => 'No.' });
    expect(await told(tool, [REFUND], ONCE)).toEqual([expect.stringMatching(/outcome is unknown/)]);
    expect([Error.stackTraceLimit, new Error().stack]).toEqual([0, 'Hidden.']);
  });

  test("a throw shows through an `invoke` that drops the call's details", async () => {
    const inner = refundTool({ execute: () => Promise.reject(closed) });
    const invoke: FunctionTool['invoke'] = (context, input) => inner.invoke(context, input);
    expect(await told({ ...inner, invoke }, [REFUND], ONCE)).toEqual([
      expect.stringMatching(/Outcome Unknown/),
    ]);
  });

  test("an MCP server's error is a failure with rigMcpTools, and loud without", async () => {
    const result = { isError: true, content: [{ type: 'text', text: 'No funds.' }] };
    const inputSchema = { type: 'object', properties: {}, required: [] };
    const server = {
      name: 'bank',
      listTools: async () => [{ name: 'refund', inputSchema }],
      callTool: async () => result.content,
      callToolResult: async () => result,
    } as unknown as MCPServer;
    const { rig, model, fetch } = setUp([calling('refund', REFUND), 'Done.'], {
      ...ONCE,
      strict: true,
    });
    const tools = sdk.rigTools(rig, await sdk.rigMcpTools(rig, [server]));
    await rig.run({}, () => finish(new sdk.Agent({ name: 'a', model, tools })));
    expect(fetch.requests[1]?.toolResults).toEqual([expect.stringMatching(/Unknown.*No funds/)]);
    const bare = await sdk.getAllMcpTools([server]);
    expect(() => sdk.rigTools(rig, bare)).toThrow(/rigMcpTools/);
  });

  test.each([
    [{}, 1],
    [{ gate: { tools: { shell: { once: () => 'ls' } } } }, 0],
  ])("a shell's approval with %j is reported %i times", async (options, times) => {
    async function pause(strict: boolean) {
      const { rig, events } = setUp([], { ...options, strict });
      const call = { type: 'shell_call', callId: 'c' } as const;
      const scripted = new sdk.ScriptedModel([[{ ...call, action: { commands: ['ls'] } }]]);
      const shell = sdk.shellTool({ shell: { run: vi.fn() }, needsApproval: true });
      const model = sdk.rigModel(rig, scripted, { retry: {} });
      const agent = new sdk.Agent({ name: 'a', model, tools: sdk.rigTools(rig, [shell]) });
      expect((await rig.run({}, () => finish(agent))).interruptions).toHaveLength(1);
      return events.filter(({ type }) => type === 'rig.guard_gap');
    }
    expect(await pause(false)).toMatchObject(Array(times).fill({ reason: 'approval_may_repeat' }));
    if (times > 0) await expect(pause(true)).rejects.toThrow(/once policy/);
  });

  test.each([false, true])(
    "an extractor's words for a pause are no result, streamed: %s",
    async (stream) => {
      const gate = { tools: { billing: { once: () => 'A1' } } };
      const { rig, model, fetch } = setUp(delegating, { gate });
      const execute = vi.fn(() => 're_1');
      const refund = refundTool({ execute, needsApproval: true, parameters: z.object({}) });
      // Its tool is not even guarded.
      const billing = new sdk.Agent({ name: 'billing', model, tools: [refund] }).asTool({
        customOutputExtractor: ({ interruptions }) => (interruptions?.length ? 'Wait.' : 'Paid.'),
        ...(stream && { onStream() {} }),
      });
      const tools = sdk.rigTools(rig, [billing, refundTool({ name: 'mail' })]);
      const agent = new sdk.Agent({ name: 'a', model, tools });
      const { state } = await finish(agent);
      for (const item of state.getInterruptions()) state.approve(item);
      await finish(agent, state as never);
      expect(execute).toHaveBeenCalledOnce();
      expect(fetch.requests.at(-1)?.toolResults).toContain('Paid.');
    },
  );

  test("an agent's empty answer is a result", async () => {
    const steps = [calling('clerk', { input: 'Pay.' }), 'Paid.'];
    const gate = { tools: { clerk: { once: () => 'A1' } } };
    const { rig, model, fetch } = setUp([...steps, ...steps], { gate });
    const clerk = new sdk.Agent({ name: 'clerk' }).asTool({ customOutputExtractor: () => '' });
    const agent = new sdk.Agent({ name: 'a', tools: sdk.rigTools(rig, [clerk]) });
    await new sdk.Runner({ model }).run(agent, 'Hi');
    expect(fetch.requests[3]?.toolResults[1]).toMatch(/already did this/);
  });

  test("so is what an agent's error handler answers", async () => {
    const call = calling('clerk', { input: 'Pay.' });
    const gate = { tools: { clerk: { once: () => 'A1' } } };
    const { rig, model, fetch } = setUp([call, calling('refund', REFUND), call, 'Done.'], { gate });
    const errorHandlers = { maxTurns: () => ({ finalOutput: 'Gave up.' }) };
    const clerk = new sdk.Agent({ name: 'clerk', model, tools: [refundTool({})] }).asTool({
      runOptions: { maxTurns: 1, errorHandlers },
    });
    await finish(new sdk.Agent({ name: 'a', model, tools: sdk.rigTools(rig, [clerk]) }));
    expect(fetch.requests[3]?.toolResults[1]).toMatch(/already did this.*Gave up/);
  });

  test('a strict rig refuses an agent without its model before that agent starts', async () => {
    const { rig, model, fetch, events } = setUp([calling('bare', { input: 'Pay.' })], {
      strict: true,
    });
    const bare = new sdk.Agent({ name: 'bare', model: modelOn('responses', fetch) });
    const agent = new sdk.Agent({ name: 'a', model, tools: sdk.rigTools(rig, [bare.asTool({})]) });
    await expect(rig.run({}, () => finish(agent))).rejects.toThrow(/behind tool 'bare'/);
    expect(fetch.requests).toHaveLength(1);
    expect(events).toContainEqual(expect.objectContaining({ reason: 'agent_not_rigged' }));
  });

  test('a model that may retry by itself needs a `retry` option', () => {
    const { rig, model, events } = setUp([], { strict: true });
    const other = new sdk.ScriptedModel([]);
    sdk.rigModel(rig, other, { retry: {} });
    sdk.rigModel(rig, 'gpt-4o', { fallbacks: [model] });
    expect(events).toEqual([]);
    expect(() => sdk.rigModel(rig, model, { fallbacks: [other] })).toThrow(/own retries/);
    expect(events).toEqual([{ type: 'rig.guard_gap', reason: 'own_retries' }]);
  });

  test.each(['responses', 'chat'] as const)('a client for %s is left as it was', async (api) => {
    const { rig } = setUp([]);
    const fetch = scriptedModel(() => 'Done.');
    const client = new OpenAI({ baseURL: 'http://127.0.0.1/v1', apiKey: 'test', fetch });
    const Model = api === 'chat' ? sdk.OpenAIChatCompletionsModel : sdk.OpenAIResponsesModel;
    const agent = new sdk.Agent({
      name: 'a',
      model: sdk.rigModel(rig, new Model(client, 'gpt-4o')),
    });
    await Promise.all([false, true].map((stream) => finish(agent, 'Hi', { stream })));
    const resources = [client.responses, client.chat.completions];
    expect(resources.filter((one) => Object.hasOwn(one, 'create'))).toEqual([]);
  });
});
