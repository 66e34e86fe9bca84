import {
  Budget,
  BudgetExceededError,
  CostTracker,
  priceUsage,
  UnknownModelError,
} from '@agentrig/cost';
import { normalizeUsage, type Usage } from '@agentrig/providers';
import fc from 'fast-check';
import { afterEach, assert, describe, expect, it, vi } from 'vitest';
import { cents, testTracker } from '../budget/calls.test-support.js';

const usage = { inputTokens: 1000, outputTokens: 100 };

afterEach(() => vi.useRealTimers());

describe('totals', () => {
  it('groups by label and by model', () => {
    const tracker = new CostTracker();
    expect(tracker.record('gpt-4o', usage, { label: 'extract' })).toBe(0.0035);
    tracker.record('gpt-4o-mini', usage, { label: 'extract' });
    tracker.record('gpt-4o', usage);

    expect(tracker.totalCostUsd).toBe(0.00721);
    expect(tracker.byLabel()).toEqual({
      extract: { calls: 2, tokens: 2200, costUsd: 0.00371 },
      '(unlabelled)': { calls: 1, tokens: 1100, costUsd: 0.0035 },
    });
    expect(tracker.byModel()['gpt-4o']).toEqual({ calls: 2, tokens: 2200, costUsd: 0.007 });
  });

  it('adds a million small records exactly', () => {
    const tracker = new CostTracker();
    for (let call = 0; call < 1_000_000; call++) {
      tracker.record('gpt-4o-mini', { inputTokens: 7, outputTokens: 3 });
    }
    expect(tracker.totalCostUsd).toBe(2.85);
  });

  it('keeps any label as text, and folds labels past the ten thousandth', () => {
    const { tracker } = testTracker();
    const labels = [
      '__proto__',
      'constructor',
      ...Array.from({ length: 10_003 }, (_, n) => `user-${n}`),
    ];
    for (const label of labels) tracker.record('m', cents(1), { label });

    const totals = new Map(Object.entries(tracker.byLabel()));
    expect(totals.size).toBe(10_001);
    expect(totals.get('__proto__')?.calls).toBe(1);
    expect(totals.get('(other)')?.costUsd).toBe(0.05);
  });

  it('counts nothing of a record that it refuses', () => {
    const { tracker } = testTracker();
    expect(() => tracker.record('nameless', usage)).toThrow(UnknownModelError);
    expect(() => tracker.record('m', cents(-1))).toThrow('inputTokens');
    expect(() => tracker.record('m', cents(1), { label: 1 as never })).toThrow('label');
    expect(tracker.byModel()).toEqual({});
  });

  it('keeps its own prices to itself', () => {
    const tracker = new CostTracker({ prices: { 'gpt-4o': 'free' } });
    expect(tracker.record('gpt-4o-2024-08-06', usage)).toBe(0);
    expect(priceUsage('gpt-4o', usage)).toBe(0.0035);
  });

  it('is not disturbed by a listener that throws', () => {
    const { tracker } = testTracker({ budgetUsd: 1, onEvent: () => expect.unreachable() });
    expect(tracker.record('m', cents(90))).toBe(0.9);
    expect(tracker.remainingUsd).toBe(0.1);
  });

  it.each<[unknown, string]>([
    [5, 'must be an object'],
    [{ budgetUSD: 5 }, 'no option "budgetUSD"'],
    [{ budgetUsd: Number.NaN }, 'budgetUsd must be'],
    [{ budgetUsd: '5' }, 'budgetUsd must be'],
    [{ budgetUsd: -1 }, 'budgetUsd must be'],
    [{ budgets: [{ limitUsd: 5 }] }, 'new Budget()'],
    [{ prices: { m: { input: 1 } } }, 'prices["m"].output'],
  ])('refuses the options %j', (options, message) => {
    expect(() => new CostTracker(options as never)).toThrow(message);
  });
});

describe('its own budget', () => {
  it('counts open holds in remainingUsd and wouldExceed', async () => {
    const { tracker } = testTracker({ budgetUsd: 0.3 });
    const hold = await tracker.reserve('m', cents(20));

    expect([hold.heldUsd, tracker.remainingUsd, tracker.totalCostUsd]).toEqual([0.2, 0.1, 0]);
    expect([10, 11].map((count) => tracker.wouldExceed('m', cents(count)))).toEqual([false, true]);
    expect(hold.settle(cents(5))).toBe(0.05);
    expect(tracker.remainingUsd).toBe(0.25);
  });

  it('takes a budget of 0 as a budget, and none as no limit', async () => {
    await expect(testTracker({ budgetUsd: 0 }).tracker.reserve('m', cents(1))).rejects.toThrow(
      BudgetExceededError,
    );
    expect(new CostTracker().remainingUsd).toBe(Number.POSITIVE_INFINITY);
  });

  it('says what was needed and what is left', async () => {
    const { tracker, eventsOf } = testTracker({ budgetUsd: 0.1 });

    await expect(tracker.reserve('m', cents(25), { label: 'plan' })).rejects.toThrow(
      'This call may cost $0.25 but $0.10 is left.',
    );
    expect(eventsOf('cost.refused')).toMatchObject([
      { label: 'plan', neededUsd: 0.25, remainingUsd: 0.1 },
    ]);
  });

  it('always balances, whatever is done in whatever order', async () => {
    const step = fc.tuple(
      fc.constantFrom('reserve', 'settle', 'release', 'record'),
      fc.nat(40),
      fc.nat(),
    );
    const property = fc.asyncProperty(fc.array(step, { maxLength: 60 }), async (steps) => {
      const { tracker } = testTracker({ budgetUsd: 2 });
      const calls = [];
      let spent = 0;
      let left = 200;
      for (const [verb, count, pick] of steps) {
        const call = calls[pick % calls.length];
        if (verb === 'reserve') {
          const hold = await tracker.reserve('m', cents(count)).catch(() => undefined);
          expect(hold !== undefined).toBe(count <= left);
          if (hold) calls.push({ hold, held: count, isSettled: false });
        } else if (verb === 'record') {
          tracker.record('m', cents(count));
          spent += count;
        } else if (call && verb === 'settle') {
          call.hold.settle(cents(count));
          spent += call.isSettled ? 0 : count;
          Object.assign(call, { held: 0, isSettled: true });
        } else if (call) {
          call.hold.release();
          call.held = 0;
        }
        left = Math.max(
          0,
          calls.reduce((rest, { held }) => rest - held, 200 - spent),
        );
        expect([tracker.totalCostUsd, tracker.remainingUsd]).toEqual([spent / 100, left / 100]);
      }
    });
    await fc.assert(property, { seed: 6, numRuns: 100 });
  });
});

describe('settling', () => {
  it('uses the price of the model and the tier that answered', async () => {
    const tracker = new CostTracker({ budgetUsd: 1 });
    const hold = await tracker.reserve('gpt-4o', usage, { label: 'chat' });

    expect(hold.settle(usage, { model: 'gpt-5-2025-08-07', serviceTier: 'flex' })).toBe(0.001125);
    expect(Object.keys({ ...tracker.byModel(), ...tracker.byLabel() })).toEqual([
      'gpt-5-2025-08-07',
      'chat',
    ]);
  });

  it("keeps Bedrock's region when the reply gives only the maker's name", async () => {
    const requested = 'global.anthropic.claude-haiku-4-5-20251001-v1:0';
    const hold = await new CostTracker().reserve(requested, usage, { vendor: 'bedrock' });

    expect(hold.settle(usage, { model: 'claude-haiku-4-5-20251001' })).toBe(0.0015);
  });

  it('keeps the vendor that the reserved id named', async () => {
    const tracker = new CostTracker({ prices: { 'azure/gpt-4o': { input: 1, output: 0 } } });
    const hold = await tracker.reserve('azure/gpt-4o', usage);

    expect(hold.settle(usage, { model: 'gpt-4o-2024-08-06' })).toBe(0.001);
  });

  it('uses the prices of the moment when the call began', async () => {
    vi.useFakeTimers({ now: new Date('2026-12-25T00:29:59Z') });
    const hold = await new CostTracker().reserve('deepseek-chat', usage);
    vi.advanceTimersByTime(5000);

    expect(hold.settle(usage)).toBe(hold.heldUsd);
  });

  it('charges the whole hold when the usage is unknown', async () => {
    const { tracker, eventsOf } = testTracker({ budgetUsd: 1 });

    expect((await tracker.reserve('m', cents(30))).settle(undefined)).toBe(0.3);
    expect(tracker.remainingUsd).toBe(0.7);
    expect(eventsOf('cost.recorded')).toMatchObject([{ costUsd: 0.3, estimated: true }]);
  });

  it('passes on that a usage is only an estimate', async () => {
    const { tracker, eventsOf } = testTracker();
    (await tracker.reserve('m', cents(30))).settle(cents(10));
    (await tracker.reserve('m', cents(30))).settle(cents(10), { estimated: true });

    expect(eventsOf('cost.recorded')).toMatchObject([{ estimated: false }, { estimated: true }]);
  });

  it("falls back on the reserved model's price, and says so", async () => {
    const { tracker, eventsOf } = testTracker({ budgetUsd: 1 });

    expect((await tracker.reserve('m', cents(30))).settle(cents(10), { model: 'new' })).toBe(0.1);
    expect(eventsOf('cost.recorded')).toMatchObject([{ model: 'new', estimated: true }]);
    expect(eventsOf('cost.unpriced')).toMatchObject([
      { fix: expect.stringContaining("registerPrice('new'") },
    ]);
  });

  it('keeps the hold when the usage is malformed', async () => {
    const { tracker } = testTracker({ budgetUsd: 1 });
    const hold = await tracker.reserve('m', cents(30));

    expect(() => hold.settle(cents(Number.NaN))).toThrow('NaN');
    expect(tracker.remainingUsd).toBe(0.7);
    expect(hold.settle(cents(1))).toBe(0.01);
  });
});

describe('a call that was billed', () => {
  it.each<[string, Usage, unknown]>([
    ['usage', cents(Number.NaN), {}],
    ['service tier', cents(1), { serviceTier: 'auto' }],
  ])('counts its whole hold when a bad %s leads to a release', async (_, counts, options) => {
    const { tracker, eventsOf } = testTracker({ budgetUsd: 1 });
    const hold = await tracker.reserve('m', cents(30));

    expect(() => hold.settle(counts, options as never)).toThrow(TypeError);
    hold.release();
    hold.release();
    expect([tracker.totalCostUsd, tracker.remainingUsd]).toEqual([0.3, 0.7]);
    expect(eventsOf('cost.recorded')).toMatchObject([{ costUsd: 0.3, estimated: true }]);
  });

  it('is counted when the same tokens are reported as written and as read', async () => {
    const prices = { m: { input: 1000, output: 0, cacheRead: 100, cacheWrite: 2000 } };
    const { tracker, eventsOf } = testTracker({ prices });
    const reported = normalizeUsage('openai', {
      prompt_tokens: 100,
      completion_tokens: 5,
      prompt_tokens_details: { cached_tokens: 90, cache_write_tokens: 80 },
    });
    assert(reported);

    expect(tracker.record('m', reported)).toBe(0.162);
    expect((await tracker.reserve('m', cents(100))).settle(reported)).toBe(0.162);
    expect(eventsOf('cost.recorded')).toMatchObject([{ estimated: true }, { estimated: true }]);
  });

  it('is counted when it reports more reasoning than output', async () => {
    const tracker = new CostTracker();
    const reported = { ...usage, reasoningTokens: 101 };

    expect(tracker.record('gpt-4o', reported)).toBe(0.0035);
    expect((await tracker.reserve('gpt-4o', usage)).settle(reported)).toBe(0.0035);
  });

  it.each<[unknown, string]>([
    [{ ...usage, cacheReadTokens: 1001 }, 'is more than inputTokens'],
    [{ ...usage, cacheReadTokens: '900', cacheWriteTokens: 900 }, 'cacheReadTokens must be'],
    [{ ...usage, reasoningTokens: Number.POSITIVE_INFINITY }, 'reasoningTokens must be'],
    [undefined, 'the provider reported none'],
  ])('is refused with the usage %j', (counts, message) => {
    expect(() => new CostTracker().record('gpt-4o', counts as never)).toThrow(message);
  });
});

describe('a model without a price', () => {
  it('is refused under any budget', async () => {
    const shared = new CostTracker({ budgets: [new Budget({ limitUsd: 1 })] });
    for (const tracker of [new CostTracker({ budgetUsd: 1 }), shared, shared.child()]) {
      await expect(tracker.reserve('new', usage)).rejects.toThrow(UnknownModelError);
    }
  });

  it('is let through, counted and reported when there is none', async () => {
    const { tracker, eventsOf } = testTracker();

    expect((await tracker.reserve('new', usage)).settle(usage)).toBeUndefined();
    expect(tracker.byModel()).toEqual({
      new: { calls: 1, tokens: 1100, costUsd: 0, unpricedCalls: 1 },
    });
    expect(eventsOf('cost.unpriced')).toHaveLength(1);
  });
});

describe('child', () => {
  it('has its own totals and limit, and counts in its parent', async () => {
    const { tracker, eventsOf } = testTracker({ budgetUsd: 1 });
    const [first, second] = [tracker.child({ budgetUsd: 0.7 }), tracker.child({ budgetUsd: 0.7 })];
    (await first.reserve('m', cents(70))).settle(cents(60));

    await expect(first.reserve('m', cents(11))).rejects.toMatchObject({ remainingUsd: 0.1 });
    await expect(second.reserve('m', cents(41))).rejects.toMatchObject({ remainingUsd: 0.4 });
    second.record('m', cents(5));
    expect([first, second, tracker].map(({ totalCostUsd }) => totalCostUsd)).toEqual([
      0.6, 0.05, 0.65,
    ]);
    expect(second.remainingUsd).toBe(0.65);
    expect(eventsOf('cost.recorded')).toHaveLength(2);
  });

  it('never refuses a call for money that a refused call held', async () => {
    const { tracker } = testTracker();
    const tenant = new Budget({ limitUsd: 0.1 });
    const broke = tracker.child({ budgetUsd: 0 }).child({ budgets: [tenant] });
    const calls = [broke, tracker.child({ budgets: [tenant] })].map((run) =>
      run.reserve('m', cents(10)),
    );

    expect((await Promise.allSettled(calls)).map(({ status }) => status)).toEqual([
      'rejected',
      'fulfilled',
    ]);
  });
});

describe('worstCaseUsage', () => {
  const tracker = new CostTracker();

  it('takes the context window when there is no output limit', () => {
    expect(tracker.worstCaseUsage('gpt-4o', { inputTokens: 10.5 })).toEqual({
      inputTokens: 11,
      outputTokens: 128_000,
    });
  });

  it('costs at least as much as any call within its bounds', () => {
    const models = fc.constantFrom(
      'claude-sonnet-4-5',
      'claude-haiku-5-5',
      'gpt-5.6-sol',
      'gemini-2.5-pro',
    );
    const part = fc.nat(100_000);
    const property = fc.property(
      models,
      part,
      part,
      part,
      part,
      (model, plain, read, short, long) => {
        const inputTokens = plain + read + short + long;
        const cached = {
          cacheReadTokens: read,
          cacheWriteTokens: short + long,
          cacheWrite1hTokens: long,
        };
        const worst = tracker.worstCaseUsage(model, { inputTokens, maxOutputTokens: 500 });
        return (
          priceUsage(model, worst) >=
          priceUsage(model, { inputTokens, outputTokens: 500, ...cached })
        );
      },
    );
    fc.assert(property, { seed: 6, numRuns: 300 });
  });
});
