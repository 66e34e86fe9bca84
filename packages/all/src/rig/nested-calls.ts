// A call passes a rig twice if a rigged model's provider has `rig.fetch`, or if it wraps another
// rigged model. The outer pass retries, reserves and records, so the inner one goes straight through.
// Any other call inside an attempt, such as a guardrail's in a middleware, is a call of its own.

import { asyncVariable } from '@agentrig/internal/async-context';
import type {
  ModelAttempt,
  ModelCall,
  ModelLayer,
  ModelOutcome,
  ModelRequest,
  ModelStream,
} from '@agentrig/internal/model-layer';
import { type ChunkSource, observeStream } from '@agentrig/internal/observe-stream';
import { InnerCalls, relationOf } from './inner-calls.js';

/** An attempt that the calling code is part of. */
interface Frame {
  readonly rig: object;
  readonly request: ModelRequest;
  readonly innerCalls: InnerCalls;
  readonly parent: Frame | undefined;
  isOpen: boolean;
  /** An attempt's hold covers one request, so only one of its inner calls goes straight through. */
  isTaken: boolean;
}

const frames = /* @__PURE__ */ asyncVariable<Frame>();

/** Whether the calling code is part of an attempt at a model call, of any rig. */
export function isInsideModelCall(): boolean {
  return firstOpen(frames.get()) !== undefined;
}

/** Puts `layer` around each call, except one that a layer of the same `rig` is already around. */
export function oncePerRig(rig: object, layer: ModelLayer): ModelLayer {
  return {
    async call<Reply>(call: ModelCall<Reply>, send: ModelAttempt<PromiseLike<Reply>>) {
      const pass = new Pass(rig, call);
      const attempt: typeof send = async (...args) => {
        const frame = pass.beginAttempt();
        try {
          return await frames.setTo(frame)(() => send(...args));
        } finally {
          frame.isOpen = false;
        }
      };
      try {
        const reply = await (pass.isSecond
          ? attempt(call.signal)
          : layer.call(pass.describe(call), attempt));
        pass.report(() => call.outcomeOf(reply));
        return reply;
      } catch (error) {
        pass.giveUp();
        throw error;
      }
    },

    stream<Chunk>(call: ModelStream<Chunk>, open: ModelAttempt<ChunkSource<Chunk>>) {
      const pass = new Pass(rig, call);
      const attempt = (...args: Parameters<typeof open>): AsyncIterable<Chunk> => {
        const frame = pass.beginAttempt();
        return observeStream(() => open(...args), {
          // A generator sends its request only when it is read.
          run: frames.setTo(frame),
          onEnd() {
            frame.isOpen = false;
          },
        });
      };
      const stream = pass.isSecond
        ? attempt(call.signal)
        : layer.stream(pass.describe(call), attempt);
      if (!pass.isRelated) return stream;
      const chunks: Chunk[] = [];
      return observeStream(() => stream, {
        onChunk(chunk) {
          if (chunks.push(chunk) === 1) pass.report(() => call.outcomeOf(chunks));
        },
        onEnd: () => chunks.length === 0 && pass.giveUp(),
      });
    },
  };
}

/** One call's way through the rig, and what it is to the attempt that it was made in, if any. */
class Pass {
  /** The attempt around it is an attempt at this very call. */
  readonly isSecond: boolean;
  /** Its reply may become the reply of the attempt around it. */
  readonly isRelated: boolean;
  readonly #frame: Pick<Frame, 'rig' | 'request' | 'parent'>;
  readonly #outer: Frame | undefined;
  /** Those of its latest attempt. */
  #innerCalls: InnerCalls | undefined;

  constructor(rig: object, request: ModelRequest) {
    const parent = firstOpen(frames.get());
    let outer = parent;
    while (outer && outer.rig !== rig) outer = firstOpen(outer.parent);
    const relation = outer ? relationOf(outer.request, request) : 'other';
    this.isSecond = relation === 'same' && !outer?.isTaken;
    this.isRelated = relation !== 'other';
    this.#frame = { rig, request, parent };
    this.#outer = outer;
    if (outer && this.isSecond) outer.isTaken = true;
  }

  beginAttempt(): Frame {
    const shared = this.isSecond ? this.#outer?.innerCalls : undefined;
    const innerCalls = shared ?? new InnerCalls();
    this.#innerCalls = innerCalls;
    return { ...this.#frame, innerCalls, isOpen: true, isTaken: false };
  }

  /** The call as the layers see it, with a bill that leaves out what was counted inside it. */
  describe<Reply, Call extends ModelRequest>(
    call: Call & { outcomeOf(reply: Reply): ModelOutcome },
  ): Call {
    return {
      ...call,
      isNested: this.#outer !== undefined,
      outcomeOf: (reply: Reply) => {
        const outcome = call.outcomeOf(reply);
        return this.#innerCalls?.leftToCount(outcome) ?? outcome;
      },
      billOfFailure: () => this.#innerCalls?.uncounted() ?? call.billOfFailure?.(),
    };
  }

  /** Some or all of the reply has come. */
  report(outcome: () => ModelOutcome): void {
    if (this.isSecond) this.#outer?.innerCalls.addUncounted(outcome);
    else if (this.isRelated) this.#outer?.innerCalls.addCounted(outcome);
  }

  /** No reply came, so the hold around this call can cover the next try. */
  giveUp(): void {
    if (this.#outer && this.isSecond) this.#outer.isTaken = false;
  }
}

/** Code can outlive the attempt that started it. */
function firstOpen(frame: Frame | undefined): Frame | undefined {
  return !frame || frame.isOpen ? frame : firstOpen(frame.parent);
}
