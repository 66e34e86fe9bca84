// The two layers of a durable run. One keeps what the agent saw of each model call, so it goes around
// the retries. The other commits each attempt's reservation, so it goes inside the budget.

import type { CheckpointPlace } from '@agentrig/internal/checkpoint-place';
import {
  auxiliaryRequestOf,
  type ModelAttempt,
  type ModelCall,
  type ModelCodec,
  type ModelLayer,
  type ModelRequest,
  type ModelStream,
} from '@agentrig/internal/model-layer';
import { unsafeTools } from '@agentrig/internal/model-reply';
import { type ChunkSource, observeStream } from '@agentrig/internal/observe-stream';
import { RULES_VERSION } from '@agentrig/internal/rules-version';
import type { CallScope, LiveCall, ServedCall } from './call-scope.js';
import type { CallDescription } from './entries.js';
import { InterruptedCallError } from './errors.js';
import { journaledStream } from './journaled-stream.js';
import type { RunJournal } from './run-journal.js';

interface JournalingOptions {
  /** Where the call stands in a checkpointed graph. */
  readonly place: CheckpointPlace | undefined;
  /** The tools that the provider may run twice. */
  readonly safeHostedTools: readonly string[] | undefined;
  /** Goes around each call that is served, as a recording must. */
  readonly aroundServed: ModelLayer;
  /** Hears the number of each call to a model, which is the same on every attempt. */
  onModelCall(number: number): void;
}

/** Serves the model calls that an earlier attempt finished, and commits the outcomes of the others. */
export function journalLayer(scope: CallScope, options: JournalingOptions): ModelLayer {
  const { values } = scope.journal;
  const { aroundServed } = options;

  async function begin<Value>(
    request: ModelCall<Value> | ModelStream<Value>,
    isStream: boolean,
  ): Promise<ServedCall | LiveCall> {
    const auxiliary = auxiliaryRequestOf(request);
    const kind = auxiliary ? 'request' : 'model';
    const description: CallDescription = {
      kind,
      name: auxiliary?.name ?? request.model ?? '',
      input: values.encodeRequest(request.identity(RULES_VERSION), kind),
      isStream: isStream || undefined,
      replyKind: request.contentOf && (request.replyFormat ?? 'chat'),
      // A client may cache what it has looked up, and poll more or less often.
      isOptional: (auxiliary?.isRepeatable && !request.unrecognizedEndpoint) || undefined,
      place: options.place,
    };
    const call = await scope.begin(description);
    if (!auxiliary) options.onModelCall(call.number);
    const effect = call.isServed ? undefined : effectOf(request, options);
    if (call.isServed || effect === undefined) return call;
    if (call.past?.start) return call.fail(new InterruptedCallError(effect), 'application');
    call.start({ isIdempotent: false, canRepeat: true });
    return call;
  }

  return {
    async call(request, send) {
      const { codec, signal } = request;
      if (auxiliaryRequestOf(request)?.isCredential) return send(signal);
      const call = await begin(request, false);
      if (call.isServed) {
        return aroundServed.call(request, async () => {
          if (call.failure) throw call.failure.error;
          return decode(call.value, codec);
        });
      }
      const reply = await Promise.resolve(send(signal)).catch((error) =>
        call.fail(error, 'provider'),
      );
      await call.end(() => {
        if (!codec) return { value: values.encodeExactly(reply, "model's reply") };
        const isLeftOut = codec.isWhole?.(reply) === false && !effectOf(request, options);
        return isLeftOut ? undefined : { value: values.encode(codec.encode(reply), 'reply') };
      });
      return reply;
    },

    stream<Chunk>(request: ModelStream<Chunk>, open: ModelAttempt<ChunkSource<Chunk>>) {
      const opened = async (): Promise<AsyncIterable<Chunk>> => {
        const call = await begin(request, true);
        if (call.isServed)
          return aroundServed.stream(request, () => servedChunks(call, request.codec));
        return journaledStream(call, values, request, () => open(request.signal));
      };
      return observeStream(opened, { onEnd() {} });
    },
  };
}

/** Before each attempt, commits what the run would have spent if it died during that attempt. */
export function reservationLayer(journal: RunJournal): ModelLayer {
  async function commit(): Promise<void> {
    await journal.commit();
    await journal.confirmOwner();
  }
  return {
    async call(call, send) {
      await commit();
      return send(call.signal, call.costOf);
    },
    stream: (call, open) =>
      observeStream(() => commit().then(() => open(call.signal, call.costOf)), { onEnd() {} }),
  };
}

/** What the provider may do for a request, besides answering it, that must not happen twice. */
function effectOf(request: ModelRequest, options: JournalingOptions): string | undefined {
  const tools = unsafeTools(request.hostedTools, options);
  if (tools.length > 0) return `run ${tools.join(', ')}`;
  const auxiliary = auxiliaryRequestOf(request);
  if (auxiliary) return auxiliary.isRepeatable ? undefined : `carried out ${auxiliary.name}`;
  if (request.isStored) return 'added it to its stored conversation';
  return request.isRepeatable === false ? 'carried it out' : undefined;
}

async function* servedChunks<Chunk>(
  { value, failure }: ServedCall,
  codec: ModelCodec<Chunk> | undefined,
): AsyncGenerator<Chunk> {
  for (const chunk of Array.isArray(value) ? value : []) yield decode(chunk, codec);
  if (failure?.wasThrown) throw failure.error;
}

function decode<Value>(stored: unknown, codec: ModelCodec<Value> | undefined): Value {
  return codec ? codec.decode(stored) : (stored as Value);
}
