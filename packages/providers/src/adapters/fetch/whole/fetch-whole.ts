import type { ModelLayer } from '@agentrig/internal/model-layer';
import { type HttpCall, NO_OUTCOME } from '../describe/http-call.js';
import type { HttpRequest } from '../read-request.js';
import { abortable } from '../response-head.js';
import { hiddenError, readWhole, statusError } from './failed-reply.js';
import { type Reply, replyCodec, toResponse } from './reply.js';
import { saysJson } from './says-json.js';

/** Makes a call that is answered in one piece. Reading the body is part of each attempt. */
export async function fetchWhole(
  layer: ModelLayer,
  request: HttpRequest,
  call: HttpCall,
): Promise<Response> {
  let attemptSignal: AbortSignal | undefined;
  const reply = await layer.call<Reply>(
    {
      ...call.request,
      outcomeOf: (reply) => (reply.state === 'read' && call.outcomeOf?.(reply.json)) || NO_OUTCOME,
      codec: replyCodec,
    },
    async (signal) => {
      attemptSignal = signal;
      return receive(await request.send(signal), call);
    },
  );
  const response = toResponse(reply, request);
  // An attempt's own signal stops following the caller's when the attempt ends, ahead of a download.
  const isOutOfReach = reply.state === 'unread' && attemptSignal !== request.signal;
  return isOutOfReach && request.signal ? abortable(response, request.signal) : response;
}

async function receive(response: Response, call: HttpCall): Promise<Reply> {
  if (response.status >= 400) throw statusError(await readWhole(response));
  if (!call.outcomeOf) {
    // A download may be huge, and audio or progress is wanted as it comes.
    const isSmall = saysJson(response.headers) || response.headers.get('content-length') === '0';
    const isRead = isSmall && !call.isSecret;
    return isRead ? readWhole(response) : { state: 'unread', head: response };
  }
  const reply = await readWhole(response);
  const error = hiddenError(reply);
  if (error) throw error;
  return reply;
}
