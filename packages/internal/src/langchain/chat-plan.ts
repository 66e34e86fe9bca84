// A wrapped model is a plan, never a chain of wrappers. Wrapping it again amends the plan, so the
// layers keep their one order however the user nests models or lists middleware.

import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { AIMessage, BaseMessage } from '@langchain/core/messages';
import type { RunnableConfig } from '@langchain/core/runnables';
import type { ModelLayer } from '../model-layer.js';

export type CallOptions = Readonly<Record<string, unknown>> & { readonly signal?: AbortSignal };

/** A provider's own model, and the call options that were bound to it. */
export interface BareModel {
  readonly model: BaseChatModel;
  readonly options: CallOptions;
}

export interface PlannedLayer {
  readonly kind: 'retry' | 'rig' | 'cost' | 'trace';
  /** The rig, tracker or tracer. Each sees a call once, however often it was added. */
  readonly owner: object;
  readonly layer: ModelLayer;
}

/** One model that may answer, and the layers around it. */
export interface Route extends BareModel {
  readonly layers: readonly PlannedLayer[];
}

export type Candidates<Result> = ((context: { readonly signal?: AbortSignal }) => Result)[];

/** Moves from one route to the next. */
export interface Fallback {
  call<Reply>(candidates: Candidates<Promise<Reply>>, signal?: AbortSignal): Promise<Reply>;
  stream<Chunk>(
    candidates: Candidates<AsyncIterable<Chunk>>,
    options: { readonly signal?: AbortSignal; readonly isContent: (chunk: Chunk) => boolean },
  ): AsyncIterable<Chunk>;
}

/** How a reply whose tool calls cannot be read is asked for again. */
export interface CallRepair {
  readonly maxAttempts: number;
  onRejected?(rejection: { attempt: number; reason: 'truncated' | 'syntax' }): void;
}

/** One form that a structured answer may take: the arguments of `toolName`, or else the text. */
export interface OutputForm {
  readonly schema: object;
  readonly toolName?: string | undefined;
}

export interface ExpectedOutput {
  readonly forms: readonly [OutputForm, ...OutputForm[]];
  /** Whether a call to this tool is the application's to run, and so no attempt at an answer. */
  isOwnTool(name: string): boolean;
  /** The user's own schema, where `forms` hold only what JSON Schema can say of it. */
  readonly refinement?: object | undefined;
}

export type Ask = (messages: readonly BaseMessage[]) => Promise<AIMessage>;

/** Asks until the reply is a valid answer, or a turn of tool calls, which has no `value`. */
export type OutputRepair = (
  ask: Ask,
  messages: readonly BaseMessage[],
  expected: ExpectedOutput,
) => Promise<{ readonly reply: AIMessage; readonly value?: unknown }>;

export interface ChatPlan {
  readonly routes: readonly [Route, ...Route[]];
  /** Tags, callbacks and the like that were bound to the first model. */
  readonly config: RunnableConfig;
  /** The layers of middleware, which also cover the routes that later middleware adds. */
  readonly sharedLayers: readonly PlannedLayer[];
  readonly fallback?: Fallback | undefined;
  readonly callRepair?: CallRepair | undefined;
  readonly outputRepair?: OutputRepair | undefined;
  /** What `bindTools` was given, before any provider translated it. */
  readonly bound?: CallOptions | undefined;
  /** What an agent says of the call: the tools that it would run, and its `responseFormat`. */
  readonly agent?: { readonly toolNames: readonly string[]; readonly responseFormat?: unknown };
  /** Set when no offered tool could run outside the rig. */
  readonly hidesTools?: boolean;
}
