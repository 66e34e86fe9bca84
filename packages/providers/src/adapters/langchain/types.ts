import type { BaseLanguageModelInput } from '@langchain/core/language_models/base';
import type {
  BaseChatModel,
  BaseChatModelCallOptions,
} from '@langchain/core/language_models/chat_models';
import type { BaseMessage } from '@langchain/core/messages';
import type { Runnable, RunnableConfig, RunnableToolLike } from '@langchain/core/runnables';
import type { DynamicTool, StructuredToolInterface } from '@langchain/core/tools';
import type { AgentMiddleware } from 'langchain';

/** A LangChain chat model, or what its `bindTools` or `withConfig` returns. */
export type ChatModelLike<Options extends BaseChatModelCallOptions = BaseChatModelCallOptions> =
  Runnable<BaseLanguageModelInput, BaseMessage, Options>;

/** A LangChain chat model that is known to have `bindTools`. */
export type ChatModel<Options extends BaseChatModelCallOptions = BaseChatModelCallOptions> =
  BaseChatModel<Options> & Required<Pick<BaseChatModel<Options>, 'bindTools'>>;

type Stateless = AgentMiddleware<undefined, undefined, unknown>;

// biome-ignore lint/suspicious/noTsIgnore: only a doc comment reaches the declarations.
/** @ts-ignore An older `AgentMiddleware` lacks the last two parameters, and there this is unused. */
type AddingNothing = AgentMiddleware<undefined, undefined, unknown, readonly [], readonly []>;

/**
 * Middleware for `createAgent` that adds no state, context, tools or stream transformers. To list
 * the same kind twice, rename one: `{ ...costMiddleware(other), name: 'TeamCost' }`.
 */
export type PlainMiddleware = 'streamTransformers' extends keyof Stateless
  ? AddingNothing
  : Stateless;

/** LangChain's tools, and those that a provider runs itself. */
export type ToolList = readonly (
  | StructuredToolInterface
  | DynamicTool
  | RunnableToolLike
  | Record<string, unknown>
)[];

/** The same tools with the same types, in an array that `ToolNode` accepts. */
export type SameTools<Tools extends ToolList> = { -readonly [Index in keyof Tools]: Tools[Index] };

/** Who a tool call is made for. */
export interface Caller<Context> {
  /** Identifies one conversation or run. Default: the graph's `thread_id`. */
  readonly scope?: string | undefined;
  /** The customer or account that the call is made for. */
  readonly tenant?: string | undefined;
  /** Handed to every callback of the tool. Default: the graph's `context`. */
  readonly context?: Context;
}

/** The caller, or how to read it from the config that the graph was invoked with. */
export type CallerOptions<Context> =
  | Caller<Context>
  | ((
      config: RunnableConfig & {
        /** LangGraph's run-time `context`, if the graph was invoked with one. */
        readonly context?: unknown;
      },
    ) => Caller<Context>);

/** The options of one call to a chat model. */
export type CallOptions = Readonly<Record<string, unknown>> & { readonly signal?: AbortSignal };

/** A provider's own model, and the call options that were bound to it. */
export interface BareModel {
  readonly model: BaseChatModel;
  readonly options: CallOptions;
}
