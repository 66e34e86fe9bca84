import { describe, expect, it } from 'vitest';
import type { TraceLine } from '../../format.js';
import { readTrace } from '../../read/load-trace.js';
import { recordsByEnd } from '../../read/span-joiner.js';
import { Tracer } from '../../tracer.js';
import { summarizeTrace } from '../summarize-trace.js';
import { generateRuns } from './generated-runs.test-support.js';
import { failuresByCause } from './run-summary.js';
import { RunsBuilder, type RunsSummary } from './runs-builder.js';
import { spendingBy, totalSpending } from './spending.js';

function summarize(lines: readonly TraceLine[]): RunsSummary {
  const builder = new RunsBuilder();
  for (const record of recordsByEnd(lines)) builder.add(record);
  return builder.finish();
}

function traced(...works: ((tracer: Tracer) => void)[]): RunsSummary {
  const lines: TraceLine[] = [];
  for (const work of works) {
    work(new Tracer({ write: (line) => void lines.push(line) }, { runId: 'job' }));
  }
  return summarize(lines);
}

describe('generated runs', () => {
  const generated = generateRuns(200);
  const { runs, spending } = summarize(generated.flatMap(({ lines }) => lines));

  it('have their status, tenant and cost, the newest first', () => {
    expect(runs).toMatchObject(
      generated
        .toSorted((a, b) => b.startedAt - a.startedAt)
        .map(({ id, tenant, status, startedAt, costUsd, story }) => ({
          id,
          tenant,
          status,
          startedAt,
          costUsd: expect.closeTo(costUsd, 9),
          unknownOutcomes: story === 'unknown_outcome' ? ['refund'] : [],
        })),
    );
  });

  it('show a pause and its resume as attempts', () => {
    const { id } = generated.find(({ story }) => story === 'approved') ?? {};
    expect(runs.find((run) => run.id === id)?.attempts).toMatchObject([
      { status: 'paused', isResume: false },
      { status: 'done', isResume: true },
    ]);
  });

  it('have failures that are grouped by what failed underneath', () => {
    const groups = failuresByCause(runs);
    expect(new Set(groups.map(({ cause }) => cause.replace(/^\S+: 503/, 'MODEL: 503')))).toEqual(
      new Set([
        'MODEL: 503 The server is overloaded. Request id: <id>',
        'TypeError: Order <id> has no customer',
        'BudgetExceededError: This call may cost $<n>, which is more than is left.',
      ]),
    );
    expect(groups.flatMap((group) => group.runs)).toHaveLength(12);
  });

  it("count each cost once, under its run's tenant", () => {
    for (const { tenant, costUsd } of spendingBy(spending, ['tenant'])) {
      const own = generated.filter((run) => run.tenant === tenant);
      expect(costUsd).toBeCloseTo(
        own.reduce((sum, run) => sum + run.costUsd, 0),
        9,
      );
    }
    expect(totalSpending(spending).estimatedUsd).toBe(0.012);
  });
});

it("reads the first release's trace", async () => {
  const path = new URL('../../../fixtures/trace-v1.jsonl', import.meta.url);
  const builder = new RunsBuilder();
  for await (const record of readTrace(path)) builder.add(record);
  const { runs, spending } = builder.finish();
  const summary = await summarizeTrace(readTrace(path));
  expect(runs).toHaveLength(summary.runs);
  expect(totalSpending(spending)).toMatchObject({ calls: summary.calls, costUsd: summary.costUsd });
});

describe('a run', () => {
  it('is told from that of another tenant with the same id', () => {
    const { runs } = traced(
      (tracer) => tracer.startSpan('run', { tenant: 'a' }).fail(new Error('no')),
      (tracer) => tracer.startSpan('run', { tenant: 'b' }).end(),
    );
    expect(runs.map(({ tenant, status }) => `${tenant} ${status}`).sort()).toEqual([
      'a failed',
      'b done',
    ]);
  });

  it('includes its inner runs, whose failure is not its own', () => {
    const { runs } = traced((tracer) =>
      tracer.span('run', { tenant: 'a' }, () => {
        const inner = tracer.startSpan('run', { tenant: 'a', inner_run_id: 'inner' });
        inner.run(() => tracer.event('cost.recorded', { cost_usd: 0.5 }));
        inner.fail(new Error('no'));
      }),
    );
    expect(runs).toMatchObject([{ id: 'job', status: 'done', costUsd: 0.5 }]);
  });

  it('does not blame a call that it recovered from', () => {
    const { runs } = traced((tracer) => {
      const run = tracer.startSpan('run');
      run.run(() => tracer.startSpan('llm_call', { model: 'm' }).fail(new Error('Overloaded')));
      run.fail(new RangeError('Row 17 is out of range'));
    });
    expect(runs[0]?.cause).toBe('RangeError: Row <n> is out of range');
  });
});

describe("a bare Tracer's run", () => {
  it.each([
    ['done', ['llm_call error', 'llm_call ok']],
    ['done', ['tool_call error', 'llm_call ok']],
    ['failed', ['llm_call ok', 'llm_call error']],
    ['failed', ['llm_call error', 'cleanup ok']],
    ['unfinished', ['llm_call open', 'llm_call ok']],
  ])('is %s after %j', (status, steps) => {
    const { runs } = traced((tracer) => {
      for (const [name = '', ending] of steps.map((step) => step.split(' '))) {
        const span = tracer.startSpan(name);
        if (ending === 'ok') span.end();
        if (ending === 'error') span.fail(new Error('no'));
      }
    });
    expect(runs).toMatchObject([{ status }]);
  });
});
