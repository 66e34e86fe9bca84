import { loadTrace, readTrace, summarizeTrace, Tracer, type TraceSummary } from '@agentrig/trace';
import { type CallTape, Recorder, type Replayer } from '@agentrig/trace/replay';
import { expectTypeOf, it } from 'vitest';

interface Usage {
  readonly input_tokens: number;
}
declare const usage: Usage;
declare function open(): Promise<AsyncIterable<{ text: string }>>;
const tracer = new Tracer([]);

it('gives what the work gives, at once or as a promise', () => {
  expectTypeOf(tracer.span('a', () => 1)).toEqualTypeOf<number>();
  expectTypeOf(tracer.span('a', usage, async () => 1)).toEqualTypeOf<Promise<number>>();
  // @ts-expect-error A span needs work.
  tracer.span('a', usage);
});

it('infers the chunks of a stream, for its options too', () => {
  const stream = tracer.stream('a', {}, open, { isContent: ({ text }) => text !== '' });
  expectTypeOf(stream).toEqualTypeOf<AsyncIterableIterator<{ text: string }>>();
  expectTypeOf(tracer.stream('a', open())).toEqualTypeOf(stream);
});

it("listens to any package's events", () => {
  expectTypeOf(tracer.onEvent).toExtend<(event: { type: 'a.b'; delayMs: number }) => void>();
});

it('summarises a list at once and a stream later', async () => {
  expectTypeOf(summarizeTrace(await loadTrace('a'))).toEqualTypeOf<TraceSummary>();
  expectTypeOf(summarizeTrace(readTrace('a'))).toEqualTypeOf<Promise<TraceSummary>>();
  // @ts-expect-error The await is missing.
  summarizeTrace(loadTrace('a'));
});

it('types a taped call by its live function, under either tape', () => {
  const tape: CallTape = new Recorder(tracer);
  const call = { kind: 'tool', name: 't', input: 1 };
  expectTypeOf<Replayer>().toExtend<CallTape>();
  expectTypeOf(tape.call(call, async () => usage)).toEqualTypeOf<Promise<Usage>>();
  expectTypeOf(tape.stream(call, open)).toEqualTypeOf<AsyncIterableIterator<{ text: string }>>();
});
