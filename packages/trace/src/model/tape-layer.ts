import {
  auxiliaryRequestOf,
  type ModelCodec,
  type ModelLayer,
  type ModelRequest,
} from '@agentrig/internal/model-layer';
import type { ChunkSource } from '@agentrig/internal/observe-stream';
import type { CallTape, TapeCall } from '../replay/call-tape.js';

/** While recording, the caller gets the live values themselves and never a decoded copy. */
export function tapeLayer(tape: CallTape): ModelLayer {
  return {
    async call(call, send) {
      const { codec, signal } = call;
      if (!codec) return tape.call(tapeCall(call), () => send(signal));
      const live: Awaited<ReturnType<typeof send>>[] = [];
      const recorded = await tape.call(tapeCall(call), async () =>
        keep(await send(signal), live, codec),
      );
      return take(recorded, live, codec);
    },

    async *stream(call, open) {
      const { codec, signal } = call;
      if (!codec) return yield* tape.stream(tapeCall(call), () => open(signal));
      const live: Parameters<typeof codec.encode>[0][] = [];
      const recording = tape.stream(tapeCall(call), () => keepEach(open(signal), live, codec));
      for await (const recorded of recording) yield take(recorded, live, codec);
    },
  };
}

function tapeCall(request: ModelRequest): TapeCall {
  return {
    kind: auxiliaryRequestOf(request) ? 'request' : 'model',
    name: auxiliaryRequestOf(request)?.name ?? request.model ?? '',
    input: request.identity(),
    signal: request.signal,
  };
}

function keep<Value>(value: Value, live: Value[], codec: ModelCodec<Value>): unknown {
  live.push(value);
  return codec.encode(value);
}

async function* keepEach<Chunk>(
  source: ChunkSource<Chunk>,
  live: Chunk[],
  codec: ModelCodec<Chunk>,
): AsyncGenerator<unknown> {
  for await (const chunk of await source) yield keep(chunk, live, codec);
}

function take<Value>(recorded: unknown, live: Value[], codec: ModelCodec<Value>): Value {
  return live.shift() ?? codec.decode(recorded);
}
