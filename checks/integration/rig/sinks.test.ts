import { createRig } from '@agentrig/all';
import { expect, test } from 'vitest';

// This is how `otelSink` makes its spans the parents of auto-instrumented ones.
test("a sink's `runInSpan` surrounds the work of a run", async () => {
  const sink = {
    active: undefined,
    lines: [],
    write(line) {
      this.lines.push(line);
    },
    runInSpan(spanId, callback) {
      this.active = spanId;
      callback();
      this.active = undefined;
    },
  };
  const activeInside = await createRig({ trace: sink }).run(() => sink.active);
  expect(sink.lines.at(-1)).toMatchObject({ name: 'run', span_id: activeInside });
});
