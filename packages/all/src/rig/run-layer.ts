// The two layers that are the rig's own. They tie a model call to its run and to its recording.

import {
  auxiliaryRequestOf,
  type ModelAttempt,
  type ModelLayer,
  type ModelOutcome,
  type ModelRequest,
  type ModelStream,
} from '@agentrig/internal/model-layer';
import { type ChunkSource, observeStream } from '@agentrig/internal/observe-stream';
import { anySignal } from '@agentrig/internal/signals';
import { Tracer } from '@agentrig/trace';
import { traceLayer } from '@agentrig/trace/internal';
import type { CallTape } from '@agentrig/trace/replay';
import { admitCall, type Run } from './run.js';

/** The outermost layer: it holds a call to its run, and looks out for tools that bypass the rig. */
export function runLayer(run: Run, guardedTools: ReadonlySet<string>): ModelLayer {
  function begin(request: ModelRequest): void {
    admitCall(run);
    if (!auxiliaryRequestOf(request)) run.progress.turn = crypto.randomUUID();
  }

  /** Matters only to a recording or a replay, and only if such a tool is on offer. */
  function unguardedIn({ toolNames }: ModelRequest): string[] {
    return run.tape ? toolNames.filter((name) => !guardedTools.has(name)) : [];
  }

  function watch(unguarded: string[], { calledTools }: ModelOutcome): void {
    run.onUnguardedTools(unguarded.filter((name) => calledTools.includes(name)));
  }

  /** A replay holds its chunks back, since a framework may start a tool before the stream ends. */
  async function* watched<Chunk>(
    call: ModelStream<Chunk>,
    source: ChunkSource<Chunk>,
    unguarded: string[],
  ): AsyncGenerator<Chunk> {
    const chunks: Chunk[] = [];
    try {
      for await (const chunk of await source) {
        chunks.push(chunk);
        if (!run.isReplay) yield chunk;
      }
    } finally {
      watch(unguarded, call.outcomeOf(chunks));
      if (run.isReplay) yield* chunks;
    }
  }

  return {
    async call(call, send) {
      begin(call);
      const { signal, release } = anySignal(call.signal, ...run.signals);
      try {
        const reply = await send(signal);
        const unguarded = unguardedIn(call);
        if (unguarded.length > 0) watch(unguarded, call.outcomeOf(reply));
        return reply;
      } finally {
        release();
      }
    },

    stream<Chunk>(call: ModelStream<Chunk>, open: ModelAttempt<ChunkSource<Chunk>>) {
      const { signal, release } = anySignal(call.signal, ...run.signals);
      function openInRun(): ChunkSource<Chunk> {
        begin(call);
        const unguarded = unguardedIn(call);
        return unguarded.length > 0 ? watched(call, open(signal), unguarded) : open(signal);
      }
      return observeStream(openInRun, { onEnd: release });
    },
  };
}

/**
 * A call that `metering` refuses never reaches the tape inside it. This records the refusal as the
 * call's outcome, so that a replay, which has no budget, is refused at the same point.
 */
export function recordingRefusals(metering: ModelLayer, tape: CallTape | undefined): ModelLayer {
  if (!tape) return metering;
  // No request was made, so there is no span.
  const recording = (): ModelLayer => traceLayer(new Tracer([]), { tape });
  return {
    async call(call, send) {
      let wasSent = false;
      try {
        return await metering.call(call, (signal, costOf) => {
          wasSent = true;
          return send(signal, costOf);
        });
      } catch (error) {
        if (wasSent) throw error;
        return recording().call(call, () => Promise.reject(error));
      }
    },

    stream<Chunk>(call: ModelStream<Chunk>, open: ModelAttempt<ChunkSource<Chunk>>) {
      let wasSent = false;
      const metered = metering.stream(call, (signal, costOf) => {
        wasSent = true;
        return open(signal, costOf);
      });
      return observeStream(() => metered, {
        onEnd(ending) {
          if (wasSent || ending.status !== 'error') return;
          // Without the signal, which the failed attempt aborts before this is written.
          const refused = recording().stream({ ...call, signal: undefined }, () =>
            Promise.reject(ending.error),
          );
          refused[Symbol.asyncIterator]()
            .next()
            .catch(() => {});
        },
      });
    },
  };
}
