import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memorySink, Tracer } from '@agentrig/trace';
import pino from 'pino';
import { type Figure, race, report } from '../measure.js';

const folder = mkdtempSync(join(tmpdir(), 'agentrig-bench-'));
const attributes = {
  model: 'gpt-4o-mini',
  label: 'extract',
  input_tokens: 1200,
  output_tokens: 240,
  cost_usd: 0.000324,
  api_key: 'hidden',
};

async function eventCost(): Promise<Figure> {
  const tracer = new Tracer(join(folder, 'events.jsonl'));
  const destination = pino.destination({ dest: join(folder, 'pino.jsonl'), sync: true });
  const logger = pino(
    { redact: ['api_key', 'password', 'authorization', '*.api_key'] },
    destination,
  );
  const ns = await race({
    agentrig: () => tracer.event('llm_call', attributes),
    pino: () => logger.info(attributes, 'llm_call'),
  });
  await tracer.close();
  const detail = `${Math.round(ns.agentrig)} ns against ${Math.round(ns.pino)} ns`;
  return {
    name: 'one event',
    value: ns.agentrig / ns.pino,
    unit: 'x synchronous pino with redaction',
    target: { atMost: 1 },
    detail,
  };
}

/** Texts that keep starting a secret and never finish one, which is what makes a pattern slow. */
async function redactionGrowth(): Promise<Figure> {
  const tracer = new Tracer({ write() {} });
  const starts = ['eyJ-', 'sk-', 'AIza-', 'Bearer ', '://a:', '?key=', 'password:"', '-----BEGIN '];
  const redact = (length: number): (() => void) => {
    const texts = starts.map((start) => start.repeat(length / start.length));
    return () => tracer.event('text', { texts });
  };
  const ns = await race({ short: redact(1e4), long: redact(1e5) });
  return {
    name: 'redacting ten times the text',
    value: ns.long / ns.short,
    unit: 'x the time',
    target: { atMost: 15 },
    detail: `${Math.round(ns.long / 1e5 / starts.length)} ns a character`,
  };
}

/** Many short runs, each with an id of its own, which is the hard case for memory. */
function writeTrace(path: string, bytes: number): void {
  const sink = memorySink();
  for (let run = 0; run < 1000; run++) {
    const tracer = new Tracer(sink, { runId: `BATCH-${run}` });
    tracer.span('agent', () => {
      tracer.span('llm_call', { ...attributes, input_tokens: run }, () => {});
      tracer.span('tool_call', { tool: 'refund' }, () => tracer.event('refunded'));
    });
  }
  const batch = sink.lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  for (let index = 0; index * batch.length < bytes; index++) {
    appendFileSync(path, batch.replaceAll('BATCH', String(index).padStart(5, '0')));
  }
}

function summarize(bytes: number): { records: number; peakMb: number; cpuSeconds: number } {
  const path = join(folder, `${bytes}.jsonl`);
  writeTrace(path, bytes);
  const script = join(import.meta.dirname, '../trace/summarize-file.js');
  return JSON.parse(execFileSync(process.execPath, [script, path], { encoding: 'utf8' }));
}

try {
  report([await eventCost(), await redactionGrowth()]);
  const [small, large] = [summarize(1e8), summarize(1e9)];
  report([
    {
      name: 'summarising 1 GB',
      value: large.peakMb,
      unit: 'MB at the peak',
      target: { atMost: 200 },
      detail: `${large.records} records`,
    },
    {
      name: 'ten times the records',
      value: large.cpuSeconds / small.cpuSeconds,
      unit: 'x the processor time',
      target: { atMost: 12 },
      detail: `${large.cpuSeconds.toFixed(1)} s against ${small.cpuSeconds.toFixed(1)} s`,
    },
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
