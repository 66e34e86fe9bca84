// One request to one model. It gives the SDK's reply with the reason for its end, and fails where the
// SDK would take a failure for a reply.

import { invalidArgument } from '@agentrig/internal/arguments';
import type { BilledOutcome } from '@agentrig/internal/model-billing';
import type { BodyLimit } from '@agentrig/internal/model-reply';
import { ProviderReportedError } from '../../errors.js';
import { asFields, type Fields } from '../../fields.js';
import { formatOfChunk, reportedErrorIn } from '../../read/any-format.js';
import { saysCutShort } from '../../read/finish-reason.js';
import { plainUsage } from './codecs.js';
import { type Wire, watchResponse } from './compat/client-watch.js';
import { requireAgentsSdk } from './compat/installed-sdk.js';
import { withoutClientRetries } from './compat/own-retries.js';
import type { Target } from './compat/target.js';
import { billOfRefused, contentOfChunk, reasonIn, textOf } from './read-reply.js';
import type { DoneEvent, Event, Reply, Request } from './types.js';

/** Either `whole` or `stream` is called, once. */
export class Attempt {
  readonly #target: Target;
  readonly #request: Request;
  readonly #wire: Wire;

  constructor(target: Target, request: Request, bodyLimit?: BodyLimit) {
    const { format } = target;
    const { modelSettings } = request;
    this.#target = target;
    this.#wire = { bodyLimit };
    this.#request = withoutClientRetries(
      format
        ? request
        : { ...request, modelSettings: { preserveRawUsage: true, ...modelSettings } },
    );
  }

  /** What it was billed although it failed, if its response was seen. */
  billOfFailure(): BilledOutcome | undefined {
    return billOfRefused(this.#wire.response);
  }

  async whole(): Promise<Reply> {
    const stopWatching = this.#watch();
    try {
      const reply = await this.#target.model.getResponse(this.#request);
      return { ...reply, finishReason: reasonIn(asFields(reply.providerData)) };
    } catch (error) {
      const { response = {} } = this.#wire;
      const cutOff = this.#cutOffReply(error, reasonIn(response), response);
      if (cutOff) return cutOff;
      // The SDK's own error does not say what the provider reported.
      const reported = reportedErrorIn(response);
      throw reported ? new ProviderReportedError(reported) : asFinalIfMistake(error);
    } finally {
      stopWatching?.();
    }
  }

  /** The last event is `response_done`, and there is none unless the provider has ended its reply. */
  async *stream(): AsyncGenerator<Event> {
    let needsReason = this.#target.format === 'openai';
    let hasDeltas = false;
    let lastChunk: Fields = {};
    let finishReason: string | undefined;
    let done: DoneEvent | undefined;
    const stopWatching = this.#watch();
    try {
      for await (const event of this.#target.model.getStreamedResponse(this.#request)) {
        if (event.type === 'response_done') {
          done = event;
          continue;
        }
        hasDeltas ||= event.type === 'output_text_delta';
        if (event.type === 'model') {
          lastChunk = asFields(event.event);
          needsReason ||= formatOfChunk(lastChunk) === 'openai';
          finishReason = contentOfChunk(lastChunk).reason || finishReason;
        }
        yield event;
      }
    } catch (error) {
      const cutOff = this.#cutOffReply(error, finishReason, asFields(lastChunk.response));
      if (!cutOff) throw contentOfChunk(lastChunk).error ?? asFinalIfMistake(error);
      done = doneEventOf(cutOff);
    } finally {
      stopWatching?.();
    }
    // The client ends a stream quietly when it is aborted.
    this.#request.signal?.throwIfAborted();
    await this.#wire.streamCheck;
    // The Chat Completions model adds up whatever has arrived, also of a stream that broke off.
    if (!done || (needsReason && !finishReason)) return;
    const hasUnsentText = !hasDeltas && textOf(done.response.output).trim() !== '';
    yield { ...done, finishReason, ...(hasUnsentText && { omitted: { hasOther: true } }) };
  }

  #watch(): (() => void) | undefined {
    const { resource } = this.#target;
    const { signal } = this.#request;
    if (resource && signal) return watchResponse(resource, signal, this.#wire);
    this.#wire.bodyLimit?.reportUnreachable();
    return undefined;
  }

  /** The SDK's models throw for some replies that were cut off, which a repair may yet get past. */
  #cutOffReply(error: unknown, finishReason = '', response: Fields): Reply | undefined {
    const { ModelBehaviorError, Usage } = requireAgentsSdk();
    if (!(error instanceof ModelBehaviorError) || !saysCutShort(finishReason)) return undefined;
    if (response.status === 'incomplete' && this.#target.convert) {
      return { ...this.#target.convert(response), finishReason };
    }
    // The Chat Completions model throws only for one that is empty.
    const isEmpty = this.#target.format === 'openai' && finishReason === 'length';
    if (!isEmpty) return undefined;
    return { output: [], usage: new Usage({ requests: 1 }), providerData: response, finishReason };
  }
}

/** The SDK's error for a request that it cannot send has no status, and would be retried. */
function asFinalIfMistake(error: unknown): unknown {
  if (!(error instanceof requireAgentsSdk().UserError)) return error;
  return invalidArgument(error.message, { cause: error });
}

function doneEventOf({ responseId = '', output, usage }: Reply): DoneEvent {
  const response = { id: responseId, output, usage: plainUsage(usage) };
  return { type: 'response_done', response: response as DoneEvent['response'] };
}
