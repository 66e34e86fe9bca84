import type { BaseLanguageModelInput } from '@langchain/core/language_models/base';
import type {
  BaseChatModel,
  BaseChatModelCallOptions,
} from '@langchain/core/language_models/chat_models';
import type { BaseMessage } from '@langchain/core/messages';
import type { Runnable } from '@langchain/core/runnables';

/** A LangChain chat model, or what its `bindTools` or `withConfig` returns. */
export type ChatModelLike<Options extends BaseChatModelCallOptions = BaseChatModelCallOptions> =
  Runnable<BaseLanguageModelInput, BaseMessage, Options>;

/** A LangChain chat model that is known to have `bindTools`. */
export type ChatModel<Options extends BaseChatModelCallOptions = BaseChatModelCallOptions> =
  BaseChatModel<Options> & Required<Pick<BaseChatModel<Options>, 'bindTools'>>;
