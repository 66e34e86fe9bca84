// How replies and stream events go into a recording or a journal.

import type { ModelCodec } from '@agentrig/internal/model-layer';
import { isRecord } from '@agentrig/internal/unknown-values';
import { asFields } from '../../fields.js';
import { without } from '../../history/repair/conversation.js';
import { requireAgentsSdk } from './compat/installed-sdk.js';
import type { DoneEvent, Event, Reply } from './types.js';

type Counts = DoneEvent['response']['usage'];

export const REPLY_CODEC: ModelCodec<Reply> = {
  encode: (reply) => ({ ...withoutEcho(reply, 'providerData'), usage: plainUsage(reply.usage) }),
  decode(recorded) {
    const reply = recorded as Reply;
    return { ...reply, usage: new (requireAgentsSdk().Usage)(reply.usage) };
  },
};

export const EVENT_CODEC: ModelCodec<Event> = {
  encode(event) {
    switch (event.type) {
      case 'response_done': {
        const usage = plainUsage(event.response.usage);
        return { ...event, response: { ...withoutEcho(event.response, 'providerData'), usage } };
      }
      case 'response_started':
        return { ...event, providerData: withoutEcho(event.providerData, 'response') };
      case 'model':
        return { ...event, event: withoutEcho(event.event, 'response') };
      default:
        return event;
    }
  },
  decode: (recorded) => recorded as Event,
};

/** The SDK's counts are instances of its classes. */
export function plainUsage({ requestUsageEntries, ...counts }: Counts): Counts {
  const entries = requestUsageEntries?.map((entry) => ({ ...entry }));
  return entries ? { ...counts, requestUsageEntries: entries } : counts;
}

/** A response of the Responses API repeats the instructions and the tools, with their credentials. */
function withoutEcho<Holder>(holder: Holder, key: string): Holder {
  const response = asFields(holder)[key];
  if (!isRecord(response) || response.object !== 'response') return holder;
  return { ...holder, [key]: without(response, 'instructions', 'tools') };
}
