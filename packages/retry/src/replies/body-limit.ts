import { newWarnOnce } from '@agentrig/internal/console-warnings';
import { emit } from '@agentrig/internal/emit';
import type { BodyLimit } from '@agentrig/internal/model-reply';
import { startTimer, type Timer } from '@agentrig/internal/timers';
import { AttemptTimeoutError } from '../errors.js';
import type { RetryContext, RetryPolicy } from '../options.js';

const LAST_WHITESPACE_BYTE = 0x20;

const warnOnce = /* @__PURE__ */ newWarnOnce();

/** Makes an attempt at a whole reply under `stallMs`, and says so if that cannot hold and matters. */
export async function withBodyLimit<Reply>(
  { stallMs = Infinity, attemptTimeoutMs = Infinity, deadlineMs = Infinity, onEvent }: RetryPolicy,
  { attempt, signal }: RetryContext,
  send: (limit: BodyLimit | undefined) => PromiseLike<Reply>,
): Promise<Reply> {
  if (stallMs === Infinity) return send(undefined);
  const isOtherwiseLimited = Math.min(attemptTimeoutMs, deadlineMs) < Infinity;
  let overdue: Timer | undefined;

  function report(): void {
    if (signal.aborted) return;
    emit(onEvent, { type: 'retry.stall_unchecked', attempt });
    warnOnce(
      'A non-streamed call has outlasted stallMs, which cannot be enforced because this model does not expose its HTTP response. Set attemptTimeoutMs, or stream the reply.',
    );
  }

  try {
    return await send({
      apply(response) {
        // A middleware nearer to the provider may reach what the first one could not.
        clearTimeout(overdue);
        return limitBody(response, stallMs);
      },
      reportUnreachable() {
        if (isOtherwiseLimited || overdue) return;
        overdue = startTimer(report, stallMs);
        overdue?.unref?.();
      },
    });
  } finally {
    clearTimeout(overdue);
  }
}

/**
 * The same response, whose body fails if it sends nothing but whitespace for `stallMs`. Gateways
 * keep a connection open in that way, also when nothing is at work behind them.
 */
function limitBody(response: Response, stallMs: number): Response {
  // A body whose length is known was complete before it was sent.
  if (response.headers.has('content-length') || !(response.body instanceof ReadableStream))
    return response;
  const reader: ReadableStreamDefaultReader<Uint8Array> = response.body.getReader();
  let timer: Timer | undefined;

  function restart(controller: ReadableStreamDefaultController): void {
    clearTimeout(timer);
    timer = startTimer(() => {
      const error = new AttemptTimeoutError('stallMs');
      controller.error(error);
      reader.cancel(error).catch(() => {});
    }, stallMs);
  }

  const body = new ReadableStream<Uint8Array>({
    // Read without waiting for the consumer, whose own pace must not count as a stall.
    async start(controller) {
      try {
        for (let next = await reader.read(); !next.done; next = await reader.read()) {
          if (!timer || next.value.some((byte) => byte > LAST_WHITESPACE_BYTE)) restart(controller);
          controller.enqueue(next.value);
        }
        controller.close();
      } finally {
        clearTimeout(timer);
      }
    },
    cancel: (reason) => reader.cancel(reason),
  });
  const { url, redirected } = response;
  return Object.defineProperties(new Response(body, response), {
    url: { value: url },
    redirected: { value: redirected },
  });
}
