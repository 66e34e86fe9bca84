// Retries, metering and tracing are each written once, as a layer around a described model call.
// Each stack has one adapter that describes its calls and puts any layer around them.

import type { BilledOutcome, BilledRequest } from './model-billing.js';
import type {
  AttemptOptions,
  Continuation,
  Correction,
  HostedTool,
  ReplyContent,
} from './model-reply.js';
import type { OfferedTool } from './offered-tool.js';
import { RULES_VERSION } from './rules-version.js';

/** The first two are OpenTelemetry's names. It has none for the rest. */
export type ModelOperation =
  | 'embeddings'
  | 'text_completion'
  | 'rerank'
  | 'image_generation'
  | 'video_generation'
  | 'speech'
  | 'transcription';

/** What is known of a model call before it is made. */
export interface ModelRequest extends BilledRequest {
  /** What is asked for, if that is not a turn of a conversation. */
  readonly operation?: ModelOperation | undefined;
  /** Whose API is called, in any usual spelling, where `vendor` is absent or stands for several. */
  readonly api?: string | undefined;
  /** The offered tools that the application would run if the model called them. */
  readonly toolNames: readonly string[];
  /** All that the model may call, where `toolNames` leaves out answer tools or an agent's own. */
  readonly allToolNames?: readonly string[] | undefined;
  /** Looks at the tool behind one of `toolNames`. Absent where the stack shows only names. */
  readonly offeredTool?: ((name: string) => OfferedTool | undefined) | undefined;
  /** `false` if a second request would do more than the first, such as add a stored message again. */
  readonly isRepeatable?: boolean | undefined;
  /** The offered tools that the provider runs itself, and that may have side effects. */
  readonly hostedTools?: readonly HostedTool[] | undefined;
  /** The provider adds the prompt and its reply to a stored conversation, so asking again would add both twice. */
  readonly isStored?: boolean | undefined;
  /** Describes the request with a correction after its prompt. Absent where none can be sent. */
  readonly corrected?: ((correction: Correction) => Partial<ModelRequest>) | undefined;
  /** The error that ended this call before its history was repaired. Its retries go on from there. */
  readonly resentAfter?: unknown;
  /** The wire format of its reply, where the stack's replies are not all of one shape. */
  readonly replyFormat?: string | undefined;
  /** The caller's signal. */
  readonly signal?: AbortSignal | undefined;
  /** Set by a metering layer for the layers inside it. Adapters leave it out. */
  readonly costOf?: ModelPricer | undefined;
  /** Set if no model is asked: the client lists models, uploads a file or the like. */
  readonly auxiliaryRequest?: AuxiliaryRequest | undefined;
  /**
   * The name under which the layers of 0.1.0 read `auxiliaryRequest`.
   *
   * @deprecated Use `auxiliaryRequest`.
   */
  readonly errand?: ProviderErrand | undefined;
  /**
   * Everything that decides the reply, as plain data that is equal whenever the call is the same.
   * `rulesVersion` is that of the recording it is for. Default: 1.
   */
  identity(rulesVersion?: number): unknown;
}

/** A request that is not metered. It passes through the layers so that a replay sends nothing. */
export interface AuxiliaryRequest {
  /** Such as `GET /v1/models`. */
  readonly name: string;
  /** Whether sending it twice does no more than sending it once. */
  readonly isRepeatable: boolean;
  /** It asks for a credential, so a journal keeps nothing of it. */
  readonly isCredential?: boolean | undefined;
}

/** @deprecated Use `AuxiliaryRequest`. */
export interface ProviderErrand extends AuxiliaryRequest {}

/** What a reply, or as much of a stream as arrived, shows. */
export interface ModelOutcome extends BilledOutcome {
  /** The provider's id of the reply, for people. Metering goes by `responseId`, which only a stored one has. */
  readonly replyId?: string | undefined;
  /** Why the reply ended, in the stack's own words. */
  readonly finishReason?: string | undefined;
  /** The names of the tools that the model asks the application to run. */
  readonly calledTools: readonly string[];
}

/** What an outcome costs in USD, if that is known. */
export type ModelPricer = (outcome: ModelOutcome) => number | undefined;

/** How a reply or chunk that is not plain data goes into a recording and comes back. */
export interface ModelCodec<Value> {
  /** Gives the plain data to record. */
  encode(value: Value): unknown;
  /** Rebuilds the value from what `encode` gave. */
  decode(recorded: unknown): Value;
  /** `false` if `encode` leaves a part out, such as the body of a download. */
  isWhole?(value: Value): boolean;
}

/** A call that is answered in one piece. */
export interface ModelCall<Reply> extends ModelRequest {
  /** Reads a reply. */
  outcomeOf(reply: Reply): ModelOutcome;
  /** Absent, or gives nothing, if the reply is not a model's answer in a conversation. */
  readonly contentOf?: ((reply: Reply) => ReplyContent | undefined) | undefined;
  /** Needed if the reply is not plain data. */
  readonly codec?: ModelCodec<Reply>;
}

/** A call that is answered in chunks. */
export interface ModelStream<Chunk> extends ModelRequest {
  /** Reads the chunks that have arrived, which may not be all of them. */
  outcomeOf(chunks: readonly Chunk[]): ModelOutcome;
  /** Text, reasoning or a part of a tool call, as opposed to the framing around them. */
  isContent(chunk: Chunk): boolean;
  /** Shows that the answer is whole. Absent where the stack cannot tell. */
  readonly isFinal?: ((chunk: Chunk) => boolean) | undefined;
  /** The error that a chunk reports. Absent where the stack throws instead. */
  readonly errorOf?: ((chunk: Chunk) => unknown) | undefined;
  /** Absent if the stream is not a model's answer in a conversation. */
  readonly contentOf?: ((chunk: Chunk) => ReplyContent) | undefined;
  /**
   * Lets another attempt go on in a stream whose reader has had only reasoning. `withheld` is the
   * rest of the rejected attempt. Gives nothing if the provider would refuse the two as one turn.
   */
  readonly continueAfter?:
    | ((delivered: readonly Chunk[], withheld: readonly Chunk[]) => Continuation<Chunk> | undefined)
    | undefined;
  /** Needed if a chunk is not plain data. */
  readonly codec?: ModelCodec<Chunk>;
}

/** Makes one attempt, which must honor this signal in place of the request's. */
export type ModelAttempt<Result> = (
  signal: AbortSignal | undefined,
  costOf?: ModelPricer,
  options?: AttemptOptions,
) => Result;

/** Something that happens around every model call, whichever stack makes it. */
export interface ModelLayer {
  /** Makes a whole call. `send` is called once for each attempt, and never in a replay. */
  call<Reply>(call: ModelCall<Reply>, send: ModelAttempt<PromiseLike<Reply>>): Promise<Reply>;
  /** Makes a streamed call. `open` is called once for each attempt, and never in a replay. */
  stream<Chunk>(
    call: ModelStream<Chunk>,
    open: ModelAttempt<AsyncIterable<Chunk> | PromiseLike<AsyncIterable<Chunk>>>,
  ): AsyncIterable<Chunk>;
  /** How the calling code's calls are handled. Absent in the layers of 0.1.0, whose rules are version 1. */
  handling?(): CallHandling;
}

/** What an adapter may need to know of its layer before it describes a call. */
export interface CallHandling {
  /** In a replay it is the recording's. */
  readonly rulesVersion: number;
  /** Whether the call is recorded or replayed. */
  readonly hasTape: boolean;
  /** Whether the call is answered from a recording. Only a rig's layer sets it. */
  readonly isReplay?: boolean | undefined;
}

/** The `handling` of a layer that neither records nor replays. */
export function liveHandling(): CallHandling {
  return { rulesVersion: RULES_VERSION, hasTape: false };
}

/** One layer made of several, outermost first. Descriptions are copied, so they must be plain objects. */
export function stackLayers(outermost: ModelLayer, ...rest: ModelLayer[]): ModelLayer {
  return rest.reduce(
    (outer, inner) => ({
      call: (call, send) =>
        outer.call(call, (signal, costOf = call.costOf, options = {}) =>
          inner.call({ ...asAttempted(call, options), signal, costOf }, carrying(options, send)),
        ),
      stream: (call, open) =>
        outer.stream(call, (signal, costOf = call.costOf, options = {}) =>
          inner.stream({ ...asAttempted(call, options), signal, costOf }, carrying(options, open)),
        ),
    }),
    outermost,
  );
}

/** A budget must reserve for what is really sent, and a recording must know it by that. */
function asAttempted<Call extends ModelRequest>(call: Call, { correction }: AttemptOptions): Call {
  return correction ? { ...call, ...call.corrected?.(correction) } : call;
}

/** Takes an attempt's options past a layer, which need not know of them. */
function carrying<Result>(outer: AttemptOptions, send: ModelAttempt<Result>): ModelAttempt<Result> {
  return (signal, costOf, inner) =>
    send(signal, costOf, {
      correction: inner?.correction ?? outer.correction,
      bodyLimit: inner?.bodyLimit ?? outer.bodyLimit,
    });
}

/** Under either of its names, since the adapter may be of an earlier release. */
export function auxiliaryRequestOf(request: ModelRequest): AuxiliaryRequest | undefined {
  return request.auxiliaryRequest ?? request.errand;
}
