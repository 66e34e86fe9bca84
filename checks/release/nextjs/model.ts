import { serve } from '@agentrig/internal/testing/serve';
import { type ScriptedReply, type ScriptedStep, scriptedModel } from '@agentrig/providers/testing';

/** A held reply gets this far, which includes its first words. */
const FRAMES_BEFORE_HOLD = 3;

export type Model = Awaited<ReturnType<typeof startModel>>;

/** OpenAI on loopback. It refuses a request that no scenario has given it a reply for. */
export async function startModel() {
  const steps: ScriptedStep[] = [];
  const play = scriptedModel(() => steps.shift() ?? { status: 400, message: 'Not expected.' });
  let nextHold: Promise<void> | undefined;
  let lastSignal: AbortSignal | undefined;

  const server = await serve(async (request) => {
    if (request.method !== 'POST') return new Response(null, { status: 404 });
    const hold = nextHold;
    nextHold = undefined;
    lastSignal = request.signal;
    const response = await play(request);
    if (!hold) return response;
    let frames = 0;
    const holding = new TransformStream({
      async transform(frame, controller) {
        if (frames++ === FRAMES_BEFORE_HOLD) await hold;
        controller.enqueue(frame);
      },
    });
    return new Response(response.body?.pipeThrough(holding), response);
  });

  return {
    ...server,
    requests: play.requests,
    willReply: (...replies: ScriptedStep[]) => void steps.push(...replies),
    /** Stops the next reply after its first words, until the function that this gives is called. */
    holdNextReply(): () => void {
      let release = (): void => {};
      nextHold = new Promise((resolve) => {
        release = resolve;
      });
      return release;
    },
    isDisconnected: () => lastSignal?.aborted,
  };
}

export function refundCall(orderId: string, cents: number): ScriptedReply {
  return { toolCalls: [{ name: 'refund', arguments: { orderId, cents } }] };
}
