// The traces of a support agent that many tenants use, as a rig writes them, and the truth about each.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TraceLine } from '../../format.js';
import type { SummaryStatus } from './run-summary.js';

export interface GeneratedRun {
  readonly id: string;
  readonly tenant: string;
  readonly story: Story;
  readonly status: SummaryStatus;
  /** In milliseconds since 1970. */
  readonly startedAt: number;
  readonly costUsd: number;
  readonly lines: readonly TraceLine[];
}

interface Options {
  readonly seed?: number;
  /** When the last run starts at the latest. */
  readonly until?: number;
  readonly days?: number;
}

/** How many runs in 100 have each story, and how they end. */
const STORIES = {
  plain: [70, 'done'],
  recovered: [12, 'done'],
  cut_stream: [3, 'done'],
  approved: [3, 'done'],
  unknown_outcome: [2, 'done'],
  outage: [3, 'failed'],
  bug: [2, 'failed'],
  over_budget: [1, 'failed'],
  waiting: [2, 'paused'],
  killed: [2, 'unfinished'],
} as const;

type Story = keyof typeof STORIES;

const TENANTS = ['acme', 'acme', 'acme', 'globex', 'globex', 'initech', 'umbrella', 'hooli'];
const MODELS = ['gpt-4o-mini', 'gpt-4o-mini', 'gpt-4o', 'claude-sonnet-4-5'];
const DAY_MS = 86_400_000;

export function generateRuns(count: number, options: Options = {}): GeneratedRun[] {
  const { seed = 1, until = Date.parse('2026-11-11T12:00:00Z'), days = 7 } = options;
  let state = seed;
  const below = (limit: number): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const stories = Object.entries(STORIES).flatMap(([story, [share]]) =>
    Array<Story>(share).fill(story as Story),
  );
  return Array.from({ length: count }, (_, index) => {
    // 37 and 100 have no common factor, so each hundred runs have every story in its share.
    const story = stories[(index * 37) % 100] ?? 'plain';
    const run = {
      id: `ticket-${1000 + index}`,
      tenant: TENANTS[below(TENANTS.length)] ?? '',
      startedAt: until - below(days * DAY_MS),
    };
    const writer = new RunWriter(run, MODELS[below(MODELS.length)] ?? '', below);
    writer.tell(story);
    const { lines, costUsd } = writer;
    return { ...run, story, status: STORIES[story][1], costUsd, lines };
  });
}

/** Writes a file for each run. */
export function writeRuns(folder: string, runs: readonly GeneratedRun[]): void {
  mkdirSync(folder, { recursive: true });
  for (const { id, lines } of runs) {
    const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
    writeFileSync(join(folder, `${id}.jsonl`), text);
  }
}

class RunWriter {
  readonly lines: TraceLine[] = [];
  costUsd = 0;
  #now: number;
  #attempts = 0;
  #seq = 0;
  #runSpan: string | undefined;

  constructor(
    readonly run: Pick<GeneratedRun, 'id' | 'tenant' | 'startedAt'>,
    readonly model: string,
    readonly below: (limit: number) => number,
  ) {
    this.#now = run.startedAt;
  }

  tell(story: Story): void {
    const isDurable = story === 'approved' || story === 'waiting';
    let end = this.#beginAttempt(isDurable);
    if (story === 'recovered') this.#overloadedCall(1);
    this.#modelCall('triage');
    this.#toolCall('lookup');
    switch (story) {
      case 'killed':
        this.#beginSpan('llm_call', { model: this.model });
        return;
      case 'outage': {
        for (const attempt of [1, 2]) this.#overloadedCall(attempt);
        const { message: cause } = this.#overloadedCall(3);
        const message = `Gave up after 3 attempts: none are left. Try again later. Last error: ${cause}`;
        end({ status: 'error', error: { name: 'RetryExhaustedError', message, cause } });
        return;
      }
      case 'bug': {
        const message = `Order A${this.below(9000)} has no customer`;
        end({ status: 'error', error: { name: 'TypeError', message } });
        return;
      }
      case 'over_budget': {
        const message = `This call may cost $0.0${1 + this.below(99)}, which is more than is left.`;
        end({ status: 'error', error: { name: 'BudgetExceededError', message } });
        return;
      }
      case 'waiting':
        end({ status: 'interrupted' });
        return;
      case 'approved':
        end({ status: 'interrupted' });
        this.#now += 60_000 + this.below(600_000);
        end = this.#beginAttempt(true);
        this.#toolCall('refund');
        break;
      case 'unknown_outcome':
        this.#toolCall('refund', 'outcome-unknown');
        break;
      case 'cut_stream':
        this.#beginSpan('llm_call', { model: this.model })({ status: 'aborted' });
        this.#charge({ model: this.model, label: 'reply', cost_usd: 0.002, estimated: true });
        break;
    }
    this.#modelCall('reply');
    end({ status: 'ok' });
  }

  #beginAttempt(isDurable: boolean): (outcome: object) => void {
    this.#attempts++;
    this.#seq = 0;
    this.#runSpan = undefined;
    const attempt = isDurable && { durable_attempt: this.#attempts };
    const end = this.#beginSpan('run', { tenant: this.run.tenant, ...attempt });
    this.#runSpan = this.lines.at(-1)?.span_id;
    return end;
  }

  #modelCall(label: string): void {
    const { model } = this;
    const usage = { input_tokens: 500 + this.below(4000), output_tokens: 20 + this.below(300) };
    const rate = model === 'gpt-4o-mini' ? 15 : 250;
    const cost_usd = ((usage.input_tokens + 4 * usage.output_tokens) * rate) / 1e8;
    this.#beginSpan('llm_call', { model, label })({ status: 'ok', ...usage, cost_usd });
    this.#charge({ model, label, ...usage, cost_usd, estimated: false });
  }

  #overloadedCall(attempt: number): { message: string } {
    const message = `The server is overloaded. Request id: req_${this.below(2 ** 30).toString(36)}0`;
    const error = { name: 'AI_APICallError', message, status: 503 };
    this.#beginSpan('llm_call', { model: this.model })({ status: 'error', error });
    this.#event(attempt < 3 ? 'retry.scheduled' : 'retry.exhausted', { attempt });
    return error;
  }

  #toolCall(tool: string, reason?: string): void {
    const error = { name: 'ToolFailure', message: reason };
    const outcome = reason ? { status: 'error', reason, error } : { status: 'ok' };
    this.#beginSpan('tool_call', { tool })(outcome);
  }

  #charge(fields: { readonly cost_usd: number; readonly [name: string]: unknown }): void {
    this.costUsd += fields.cost_usd;
    this.#event('cost.recorded', fields);
  }

  #event(name: string, fields: object): void {
    this.#write('event', name, this.#now, { ...fields, parent_id: this.#runSpan });
  }

  #beginSpan(name: string, attributes: object): (outcome: object) => void {
    const startedAt = this.#now;
    const span_id = `${this.#attempts}-${this.#seq}`;
    const fields = { ...attributes, span_id, parent_id: this.#runSpan };
    this.#write('span_start', name, startedAt, fields);
    return (outcome) => {
      this.#now += name === 'llm_call' ? 300 + this.below(2500) : 5 + this.below(200);
      const duration_ms = this.#now - startedAt;
      this.#write('span', name, startedAt, { duration_ms, ...fields, ...outcome });
    };
  }

  #write(type: string, name: string, at: number, fields: object): void {
    const { id } = this.run;
    this.lines.push({
      v: 1,
      seq: ++this.#seq,
      ts: new Date(at).toISOString(),
      run_id: id,
      type,
      name,
      ...fields,
      'agentrig.attempt': `${id}.${this.#attempts}`,
    });
  }
}
