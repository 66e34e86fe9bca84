// The two layers that are the rig's own. They tie a model call to its run and to its recording.

import {
  auxiliaryRequestOf,
  type ModelAttempt,
  type ModelLayer,
  type ModelRequest,
  type ModelStream,
} from '@agentrig/internal/model-layer';
import { type ChunkSource, observeStream } from '@agentrig/internal/observe-stream';
import { Tracer } from '@agentrig/trace';
import { traceLayer } from '@agentrig/trace/internal';
import type { CallTape } from '@agentrig/trace/replay';
import type { OpenCall } from './lifetime/lifetime.js';
import { admitCall, type Run, signalFor } from './run.js';
import type { ReplyCheck, ToolWatch } from './unguarded/tool-watch.js';

/** The outermost layer: it holds a call to its run, and looks out for tools that bypass the rig. */
export function runLayer(run: Run, tools: ToolWatch): ModelLayer {
  function begin(request: ModelRequest): ReplyCheck | undefined {
    admitCall(run);
    const checkReply = tools.checkRequest(run, request);
    if (!auxiliaryRequestOf(request)) {
      run.progress.turn = crypto.randomUUID();
      run.progress.tally.beginTurn();
    }
    return checkReply;
  }

  return {
    async call(call, send) {
      const checkReply = begin(call);
      const underWay = beginCall(run);
      const { signal, release } = signalFor(run, call.signal);
      try {
        const reply = await send(signal);
        checkReply?.(call.outcomeOf(reply));
        return reply;
      } finally {
        underWay?.end({ status: 'ok' });
        release();
      }
    },

    stream<Chunk>(call: ModelStream<Chunk>, open: ModelAttempt<ChunkSource<Chunk>>) {
      const { signal, release } = signalFor(run, call.signal);
      const chunks: Chunk[] = [];
      let checkAtEnd: ReplyCheck | undefined;
      let underWay: OpenCall | undefined;
      function openInRun(): ChunkSource<Chunk> {
        const checkReply = begin(call);
        underWay = beginCall(run);
        if (checkReply && run.isReplay && tools.doubts(call)) {
          return heldBack(call, open(signal), checkReply);
        }
        checkAtEnd = checkReply;
        return tools.screen(run, call, open(signal));
      }
      return observeStream(openInRun, {
        onChunk(chunk) {
          if (checkAtEnd) chunks.push(chunk);
          if (underWay && call.isContent(chunk)) underWay.onContent();
        },
        onEnd(ending) {
          underWay?.end(ending);
          release();
          if (chunks.length > 0) checkAtEnd?.(call.outcomeOf(chunks));
        },
      });
    },
  };
}

function beginCall({ lifetime, queueWatch }: Run): OpenCall | undefined {
  const call = lifetime?.beginCall();
  const onEnd = queueWatch?.beginCall();
  if (!call || !onEnd) return call;
  return {
    ...call,
    end(ending) {
      call.end(ending);
      onEnd();
    },
  };
}

/** A framework may start a tool before the stream ends, so a replay looks at the whole reply first. */
async function* heldBack<Chunk>(
  call: ModelStream<Chunk>,
  source: ChunkSource<Chunk>,
  checkReply: ReplyCheck,
): AsyncGenerator<Chunk> {
  const chunks: Chunk[] = [];
  try {
    for await (const chunk of await source) chunks.push(chunk);
  } finally {
    checkReply(call.outcomeOf(chunks));
    yield* chunks;
  }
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
