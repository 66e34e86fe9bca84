import { gateMiddleware, gateTools } from '@agentrig/gate/langchain';
import {
  type ChatModel,
  type ChatModelLike,
  type PlainMiddleware,
  refuseUncalled,
  type SameTools,
  type ToolList,
  type Wrapping,
  wrapChatModel,
  wrappingMiddleware,
} from '@agentrig/providers/internal/langchain';
import type { FallbackOptions } from '@agentrig/retry';
import { modelRepair } from '@agentrig/schema/internal';
import type { ModelRepairOptions } from '@agentrig/schema/langchain';
import type { BaseChatModelCallOptions } from '@langchain/core/language_models/chat_models';
import { Runnable } from '@langchain/core/runnables';
import { checkRig } from './rig/check-options.js';
import { readModelOptions } from './rig/model-options.js';
import type { Rig } from './rig/rig.js';
import type { RigLayerOptions } from './rig/rig-options.js';

export {
  BrokenToolCallError,
  type ChatModel,
  type PlainMiddleware,
} from '@agentrig/providers/internal/langchain';
export { rigEmbeddings } from './langchain/rig-embeddings.js';

/** Options of `rigChatModel` and `rigMiddleware`. */
export interface RigChatModelOptions
  extends RigLayerOptions,
    Pick<FallbackOptions, 'fallbackOnOverflow'> {
  /**
   * Models to try in order after an outage, a rate limit or an exhausted quota. They share the
   * `label`, `retry` and token estimation options, but not a throttle. To give one its own options,
   * wrap it in `rigChatModel`.
   */
  readonly fallbacks?: readonly ChatModelLike[] | undefined;
  /**
   * How structured output and broken tool calls are repaired. Default: a local repair first, then
   * up to three requests in all.
   *
   * When the attempts run out, a call with `includeRaw` gives `parsed: null` instead of throwing.
   * Refinements are checked only for a schema that is passed directly, because `toolStrategy` and
   * `providerStrategy` keep only its JSON Schema.
   */
  readonly output?: Omit<ModelRepairOptions, 'onEvent'> | undefined;
  /**
   * Repairs a message history that the provider would reject. The graph's state is not changed.
   * Default: `true`.
   */
  readonly repairHistory?: boolean | undefined;
}

/**
 * Wraps a LangChain chat model in the rig. It adds output repair, fallbacks, history repair,
 * retries, budgets, tracing, recording and replay. Create it once and share it: each call belongs
 * to the run in which it is made.
 *
 * - Wrap the model first, then call `bindTools`, `withStructuredOutput`, `pipe`, `withFallbacks`,
 *   `withListeners` or `withRetry` on the result.
 * - The result is not an instance of the provider's class, and it does not call an `invoke` that a
 *   subclass overrides.
 * - LangChain's callbacks see all retries and fallbacks as one model run. Asking the model again
 *   for a repair starts another, with a new message id.
 * - A node's `retryPolicy`, `modelRetryMiddleware` and the model's `withRetry` do not repeat a call
 *   that the rig has given up on, but they do restart a stream that broke. `withRetry` on a chain
 *   retries every error.
 * - A broken tool call goes in `invalid_tool_calls` if the reply has other calls. Otherwise the
 *   model is asked again. `stream()` holds back a tool call's chunks until the call is whole.
 * - The model's own `generate()` skips repair, as does its `streamEvents()` unless the version is
 *   `v1` or `v2`. Inside a graph, every version of `streamEvents` is repaired.
 * - A hit in the model's `cache` is neither counted nor recorded.
 *
 * @example
 * const model = rigChatModel(rig, gpt, { fallbacks: [claude] }).bindTools(tools);
 * await rig.run({ id: 'ticket-42' }, () => model.invoke(messages));
 */
export function rigChatModel<Options extends BaseChatModelCallOptions, Context>(
  rig: Rig<Context>,
  model: ChatModelLike<Options>,
  options: RigChatModelOptions = {},
): ChatModel<Options> {
  return wrapChatModel(model, rigWrapping('rigChatModel', rig, options));
}

/**
 * Middleware for `createAgent` that applies `rigChatModel` to the agent's model and `rigTools` to
 * its tools. List it last, so that it sees a model or a tool that other middleware swaps in. A
 * model or tool that this rig has already wrapped keeps its options.
 *
 * @example
 * const agent = createAgent({ model, tools, middleware: [rigMiddleware(rig)] });
 * await rig.run({ id: 'ticket-42' }, () => agent.invoke(input));
 */
export function rigMiddleware<Context>(
  rig: Rig<Context>,
  options: RigChatModelOptions = {},
): PlainMiddleware {
  const aroundModel = wrappingMiddleware('Agentrig', {
    ...rigWrapping('rigMiddleware', rig, options),
    onGuardedTools: (tools) => rig.declareTools(runnableNames(tools)),
  });
  return { ...aroundModel, wrapToolCall: gateMiddleware(rig.gate).wrapToolCall };
}
rigMiddleware.wrapModelCall = refuseUncalled('rigMiddleware');

/**
 * Returns the same tools, with the same types, guarded by the rig's gate. Each tool gets the policy
 * under its name, and its calls are traced, recorded and replayed with the current run.
 *
 * - A refusal, an exception or a timeout becomes a `ToolMessage` with `status: 'error'`.
 *   `handleToolErrors` does not see it, so use the gate's `maskError` to hide details. A tool that
 *   you invoke with plain arguments throws `ToolCallError` instead.
 * - A repeat or a replay returns the tool's content, artifact or `Command` after a round trip
 *   through JSON. A `Command` that holds a `Send` cannot be repeated, and throws.
 * - The gate's `maxResultChars` shortens a message's text, but not artifacts, images or
 *   `returnDirect` results.
 * - If a `once` tool finishes after the gate's timeout, later calls get its result. The result is
 *   lost, and the key needs `resolveOnce`, if the tool has LangChain's own `timeout` or comes from
 *   `traceTools` or `toLangChainTools`.
 * - A call that uses `interrupt()` is identified by its id if it is in the node's `messages`, and
 *   otherwise by its arguments, which must then be the same on every resume.
 * - After `updateState`, the next answer goes to the call that was waiting, and denied calls ask
 *   again. If several tasks were waiting, run `invoke(null)` first and answer by id.
 * - An answer that fails the interrupt's `responseSchema` fails the call.
 * - If a graph paused and resumed in two runs with one `id`, replay them in turn, with `attempt: 1`
 *   and `attempt: 2`, on a fresh checkpointer.
 *
 * @example
 * graph.addNode('tools', new ToolNode(rigTools(rig, [refund, lookUpOrder])));
 */
export function rigTools<const Tools extends ToolList, Context>(
  rig: Rig<Context>,
  tools: Tools,
): SameTools<Tools> {
  checkRig(rig);
  const guarded = gateTools(rig.gate, tools);
  rig.declareTools(runnableNames(tools));
  return guarded;
}

/** A model that is behind this rig already keeps the layer that it has. */
function rigWrapping<Context>(
  owner: string,
  rig: Rig<Context>,
  options: RigChatModelOptions,
): Wrapping {
  const { firstLayer, backupLayer, backups, fallback, history, repairOptions } = readModelOptions(
    owner,
    rig,
    options,
  );
  return {
    repair: modelRepair('repairMiddleware', repairOptions),
    backups,
    fallback,
    firstLayer: { kind: 'rig', owner: rig, layer: firstLayer, history },
    layer: { kind: 'rig', owner: rig, layer: backupLayer, history },
  };
}

/** A tool that its provider runs is out of the rig's reach, so a policy for it stays unmatched. */
function runnableNames(tools: ToolList): string[] {
  return tools.flatMap((tool) => (Runnable.isRunnable(tool) ? tool.getName() : []));
}
