import { loadTrace, memorySink, Tracer } from '@agentrig/trace';
import { expectEqual } from './expect.mjs';

export async function smoke({ hasFiles }) {
  const sink = memorySink();
  const file = `traces/${crypto.randomUUID()}.jsonl`;
  const tracer = new Tracer(hasFiles ? [sink, file] : sink);
  const spanId = await tracer.span('outer', async (span) => {
    await new Promise((resolve) => setTimeout(resolve));
    tracer.event('inner');
    return span.id;
  });
  await tracer.close();
  const records = hasFiles ? await loadTrace(file) : sink.lines;
  expectEqual(records.find(({ name }) => name === 'inner').parent_id, spanId);
}
