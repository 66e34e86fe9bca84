import { retryCall, retryStream, withFallback } from '@agentrig/retry';
import { expectTypeOf, it } from 'vitest';

declare function open(signal: AbortSignal): Promise<AsyncIterable<{ text: string }>>;

it("infers the callback's value", () => {
  expectTypeOf(retryCall(async ({ attempt }) => attempt)).toEqualTypeOf<Promise<number>>();
});

it('infers the chunks of a promised stream, for its options too', () => {
  const stream = retryStream(({ signal }) => open(signal), { isContent: ({ text }) => !!text });
  expectTypeOf(stream).toExtend<AsyncIterable<{ text: string }>>();
});

it("unites the values of different providers' candidates", () => {
  const result = withFallback([async ({ attempt }) => attempt, ({ signal }) => signal.aborted]);
  expectTypeOf(result).toEqualTypeOf<Promise<number | boolean>>();
});
