import { streamWithAnySignal, withAnySignal } from '@agentrig/internal/any-signal';
import type {
  ModelAttempt,
  ModelLayer,
  ModelOutcome,
  ModelRequest,
  ModelStream,
} from '@agentrig/internal/model-layer';
import type { ChunkSource } from '@agentrig/internal/observe-stream';
import { admitCall, type Run } from './run.js';

/** The outermost layer: it holds a call to its run, and looks out for tools that bypass the rig. */
export function runLayer(run: Run, guardedTools: ReadonlySet<string>): ModelLayer {
  function begin(): void {
    admitCall(run);
    run.progress.modelCalls++;
  }

  /** Matters only to a recording or a replay, and only if such a tool is on offer. */
  function unguardedIn({ toolNames }: ModelRequest): string[] {
    return run.tape ? toolNames.filter((name) => !guardedTools.has(name)) : [];
  }

  function watch(unguarded: string[], { calledTools }: ModelOutcome): void {
    run.onUnguardedTools(unguarded.filter((name) => calledTools.includes(name)));
  }

  return {
    async call(call, send) {
      begin();
      const reply = await withAnySignal(call.signal, run.signal, send);
      const unguarded = unguardedIn(call);
      if (unguarded.length > 0) watch(unguarded, call.outcomeOf(reply));
      return reply;
    },

    async *stream<Chunk>(call: ModelStream<Chunk>, open: ModelAttempt<ChunkSource<Chunk>>) {
      begin();
      const stream = streamWithAnySignal(call.signal, run.signal, async function* (signal) {
        yield* await open(signal);
      });
      const unguarded = unguardedIn(call);
      if (unguarded.length === 0) return yield* stream;
      const chunks: Chunk[] = [];
      try {
        for await (const chunk of stream) {
          chunks.push(chunk);
          if (!run.isReplay) yield chunk;
        }
      } finally {
        watch(unguarded, call.outcomeOf(chunks));
        // Held back until now, since a framework may start a tool before the stream has ended.
        if (run.isReplay) yield* chunks;
      }
    },
  };
}
