import type { LayeredFetch } from '@agentrig/internal/layered-fetch';
import { memorySink, Tracer, type TracerOptions } from '@agentrig/trace';
import { traceFetch } from '@agentrig/trace/fetch';
import { loadRecording, Recorder, Replayer } from '@agentrig/trace/replay';
import { expect, onTestFinished, vi } from 'vitest';

/** A `fetch` that records, and the means to replay it. A replay that sends anything fails the test. */
export function recording(fetch: LayeredFetch, options?: TracerOptions) {
  const sink = memorySink();
  const tracer = new Tracer(sink, options);
  const network = vi.fn<LayeredFetch>();
  onTestFinished(() => {
    expect(network.mock.calls.filter(([url]) => url !== 'data:,')).toEqual([]);
  });
  return {
    fetch: traceFetch(tracer, { fetch, tape: new Recorder(tracer) }),
    spans: (name = 'llm_call') => sink.records.filter((record) => record.name === name),
    text: () => JSON.stringify(sink.lines),
    async replay() {
      const lines = JSON.parse(JSON.stringify(sink.lines));
      const tape = new Replayer(await loadRecording(lines), { onWarning() {} });
      const replaying = traceFetch(new Tracer(memorySink()), { fetch: network, tape });
      return { fetch: replaying, finish: () => tape.finish() };
    },
  };
}
