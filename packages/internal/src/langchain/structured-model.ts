import type { BaseLanguageModelInput } from '@langchain/core/language_models/base';
import type { AIMessage, BaseMessage } from '@langchain/core/messages';
import { type Runnable, type RunnableConfig, RunnableLambda } from '@langchain/core/runnables';
import { readProperty } from '../unknown-values.js';
import type { Ask, ChatPlan } from './chat-plan.js';
import { withVerdict } from './outer-retries.js';
import { parseStructured } from './parse-structured.js';

interface StructuredRequest {
  readonly plan: ChatPlan;
  readonly schema: object;
  readonly includeRaw: boolean | undefined;
  converse(input: BaseLanguageModelInput, config: RunnableConfig): [Ask, BaseMessage[]];
}

/** What `withStructuredOutput` returns. */
export function structuredModel(request: StructuredRequest): Runnable<BaseLanguageModelInput> {
  const { plan, includeRaw } = request;
  const schema = schemaWithin(request.schema);
  const read = async (ask: Ask, messages: BaseMessage[]): Promise<unknown> => {
    if (!plan.outputRepair) return parseStructured(await ask(messages), schema);
    const expected = { forms: [{ schema }], isOwnTool: () => false } as const;
    try {
      return (await plan.outputRepair(ask, messages, expected)).value;
    } catch (error) {
      throw withVerdict(error, plan);
    }
  };
  const answer = async (
    input: BaseLanguageModelInput,
    config: RunnableConfig,
  ): Promise<unknown> => {
    const [ask, messages] = request.converse(input, config);
    if (!includeRaw) return read(ask, messages);
    let raw: AIMessage | undefined;
    const askAndKeep: Ask = async (history) => {
      raw = undefined;
      raw = await ask(history);
      return raw;
    };
    // As in LangChain, an answer that cannot be used is `null`, and only a failed call throws.
    const parsed = await read(askAndKeep, messages).catch((error) =>
      raw ? null : Promise.reject(error),
    );
    return { raw, parsed };
  };
  return RunnableLambda.from(answer).withConfig({ runName: 'StructuredOutput' });
}

/** LangChain also takes a whole tool definition in place of a schema. */
function schemaWithin(given: object): object {
  const inner = readProperty(given, 'parameters') ?? readProperty(given, 'input_schema');
  return typeof readProperty(given, 'name') === 'string' && inner ? Object(inner) : given;
}
