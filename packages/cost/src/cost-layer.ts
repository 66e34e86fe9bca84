import {
  auxiliaryRequestOf,
  type ModelAttempt,
  type ModelLayer,
  type ModelStream,
} from '@agentrig/internal/model-layer';
import { type ChunkSource, firstEnding, observeStream } from '@agentrig/internal/observe-stream';
import {
  type CostMeter,
  checkMetering,
  type MeteringOptions,
} from './metering/metering-options.js';
import { type Meter, openMeter } from './metering/open-meter.js';

/**
 * Reserves before each attempt and settles after it. The bindings for each stack and `createRig`
 * are built on this layer.
 */
export function costLayer(tracker: CostMeter, options: MeteringOptions = {}): ModelLayer {
  checkMetering(tracker, options);
  return {
    async call(call, send) {
      if (auxiliaryRequestOf(call)) return send(call.signal);
      const meter = await openMeter(tracker, call, options);
      // An abort ends the hold too, since a callee that ignores its signal may never come back.
      const end = firstEnding(
        call.signal,
        (ending) => 'error' in ending && meter.failed(ending.error),
      );
      try {
        const reply = await send(call.signal, meter.costOf);
        meter.answered(call.outcomeOf(reply));
        end({ status: 'ok' });
        return reply;
      } catch (error) {
        end({ status: 'error', error });
        throw error;
      }
    },

    stream<Chunk>(call: ModelStream<Chunk>, open: ModelAttempt<ChunkSource<Chunk>>) {
      const chunks: Chunk[] = [];
      let meter: Meter | undefined;
      let hasEnded = false;

      async function openMetered(): Promise<AsyncIterable<Chunk>> {
        meter = await openMeter(tracker, call, options);
        if (!hasEnded) return open(call.signal, meter.costOf);
        // It was given up while the budget was being asked.
        meter.unsent();
        throw call.signal?.reason ?? new DOMException('The stream was closed.', 'AbortError');
      }

      return observeStream(openMetered, {
        signal: call.signal,
        onChunk: (chunk) => chunks.push(chunk),
        onEnd(ending) {
          hasEnded = true;
          if (chunks.length === 0 && 'error' in ending) meter?.failed(ending.error);
          else meter?.answered(call.outcomeOf(chunks));
        },
      });
    },
  };
}
