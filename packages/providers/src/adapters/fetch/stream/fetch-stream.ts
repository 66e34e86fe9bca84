import { causesOf } from '@agentrig/internal/causes';
import type { ModelLayer, ModelRequest } from '@agentrig/internal/model-layer';
import { untilAborted } from '@agentrig/internal/signals';
import { NO_OUTCOME, type StreamDialect } from '../describe/http-call.js';
import type { HttpRequest } from '../read-request.js';
import { rebuildResponse } from '../response-head.js';
import { partCodec } from './part-codec.js';
import { readParts } from './read-parts.js';
import { Relay } from './relay.js';
import type { StreamPart } from './stream-reading.js';

/**
 * Makes a streamed call. It resolves when the layers let the first part through, which under
 * retries is once there is content, so the client sees the head and bytes of one attempt only.
 */
export function fetchStream(
  layer: ModelLayer,
  request: HttpRequest,
  described: ModelRequest,
  dialect: StreamDialect,
): Promise<Response> {
  const reports = new Map<unknown, StreamPart>();

  const responding = new Promise<Response>((resolve, reject) => {
    const relay = new Relay(request, (head, body) =>
      resolve(rebuildResponse(head, body, request.url)),
    );

    async function pump(): Promise<void> {
      const parts = layer.stream<StreamPart>(
        {
          ...described,
          signal: relay.abandoned,
          outcomeOf: ([first]) => first?.reading.outcome() ?? NO_OUTCOME,
          isContent: (part) => part.isContent === true,
          isFinal: ({ kind, reading }) => kind === 'close' && reading.isComplete,
          errorOf(part) {
            if (part.error) reports.set(part.error, part);
            return part.error;
          },
          codec: partCodec(dialect),
        },
        async (signal) => readParts(await request.send(signal), dialect, relay.satisfied),
      );
      let close: StreamPart | undefined;
      for await (const part of parts) {
        // The client sees the end only after the layers have accepted it and settled their books.
        if (part.kind === 'close') close = part;
        else relay.pass(part);
      }
      if (close) relay.pass(close);
      relay.close();
    }

    pump().catch((error) => {
      // A layer stops at an error event, but the client needs it to raise an error of its own.
      const report = causesOf(error)
        .map((cause) => reports.get(cause))
        .find(Boolean);
      for (const part of report?.reading.withheld ?? []) relay.pass(part);
      relay.fail(error);
      reject(error);
    });
  });
  return untilAborted(responding, request.signal);
}
