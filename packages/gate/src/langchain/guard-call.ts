import { EXACT_OUTPUT } from '@agentrig/internal/exact-output';
import { cameUnderFirstRules } from '@agentrig/internal/rules-version';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  type CallerOptions,
  callerOf,
  exactOutput,
  fromStored,
  type MessageBody,
  readToolCall,
  stoppingGraph,
  toStored,
  valueIn,
  withOwnAnswers,
} from '@agentrig/providers/internal/langchain';
import {
  ToolCallError,
  type ToolInvocation,
  type ToolResult,
  toolResultText,
} from '@agentrig/tools';
import { ToolMessage } from '@langchain/core/messages';
import type { RunnableConfig } from '@langchain/core/runnables';
import type { ToolGuard } from '../tool-guard.js';
import type { GuardedTool } from '../tool-policies.js';

type Content = MessageBody['content'];

interface FrameworkCall<Context> extends Pick<GuardedTool, 'name' | 'schema' | 'align' | 'regExp'> {
  /** The result ends the run as its answer, so a note meant for the model has no place in it. */
  readonly isAnswer?: boolean;
  readonly input: unknown;
  readonly config: RunnableConfig;
  run(call: ToolInvocation<Context>, config: RunnableConfig): Promise<unknown>;
}

/**
 * Gives the tool's own output if this call ran it, here or in an earlier attempt of a durable run,
 * and otherwise a message for the model. A program that calls the tool itself gets the value, or an
 * error.
 */
export async function guardCall<Context>(
  gate: ToolGuard<Context>,
  { name, schema, align, regExp, isAnswer, input, config, run }: FrameworkCall<Context>,
  options: CallerOptions<Context>,
): Promise<unknown> {
  const { turn, text, ...received } = readToolCall(input, config);
  const toolCall = schema && text ? { ...received, arguments: text } : received;
  const { id } = toolCall;
  const outputs: unknown[] = [];
  const caller = {
    ...callerOf(gate, config, options),
    turn,
    ...EXACT_OUTPUT.with(exactOutput(outputs, id)),
  };
  function guard(config: RunnableConfig): Promise<ToolResult> {
    async function execute(_args: unknown, call: ToolInvocation<Context>): Promise<unknown> {
      const output = await run(call, config);
      if (ToolMessage.isInstance(output) && output.status === 'error')
        throw new Error(errorIn(output));
      outputs.push(output);
      return id === undefined ? output : toStored(output, id);
    }
    return gate.guard({ name, schema, align, regExp, execute }, toolCall, caller);
  }
  const guarded = withOwnAnswers({ ...received, name }, config, guard);
  const result = await (id === undefined ? guarded : stoppingGraph(guarded, config));

  if (id === undefined) {
    if (result.success && outputs.length > 0) return outputs[0];
    if (!result.success) throw new ToolCallError(name, result);
    return result.data;
  }
  const status = result.success ? 'success' : 'error';
  const answer = (body: MessageBody): ToolMessage =>
    new ToolMessage({ ...body, name, status, tool_call_id: id });
  if (!result.success) return answer({ content: toolResultText(result, gate.maxResultChars) });

  // Under the first rules a result went to the model whole, and a replay must send the same.
  const maxChars = isAnswer || cameUnderFirstRules(result) ? undefined : gate.maxResultChars;
  if (outputs.length > 0) return fitted(outputs[0], result.data, maxChars, answer);
  return fromStored(result.data, (body) => {
    const shown = result.repeated && !isAnswer ? asRepeat(body, gate.maxResultChars) : body;
    return answer({ ...shown, content: cutContent(shown.content, maxChars) });
  });
}

/** The tool's own output, unless its message for the model has to be cut. */
function fitted(
  output: unknown,
  stored: unknown,
  maxChars: number | undefined,
  answer: (body: MessageBody) => ToolMessage,
): unknown {
  if (maxChars === undefined) return output;
  let isCut = false;
  const rebuilt = fromStored(stored, (body) => {
    const content = cutContent(body.content, maxChars);
    isCut ||= content !== body.content;
    return answer({ ...body, content });
  });
  return isCut ? rebuilt : output;
}

/** Only text is counted and cut. An image or a file is of no use unless it is whole. */
function cutContent(content: Content, maxChars: number | undefined): Content {
  if (maxChars === undefined || content === undefined) return content;
  const cut = (text: string): string =>
    toolResultText({ success: true, data: valueIn(text) }, maxChars);
  if (typeof content === 'string') return content.length > maxChars ? cut(content) : content;
  const texts = content.flatMap(({ type, text }) => (type === 'text' ? String(text) : []));
  if (texts.reduce((sum, { length }) => sum + length, 0) <= maxChars) return content;
  const others = content.filter(({ type }) => type !== 'text');
  return [{ type: 'text', text: cut(texts.join('\n')) }, ...others];
}

function asRepeat(
  { content = '', artifact }: MessageBody,
  maxChars: number | undefined,
): MessageBody {
  const notice = (data: unknown): string =>
    toolResultText({ success: true, repeated: true, data }, maxChars);
  if (typeof content === 'string') return { content: notice(valueIn(content)), artifact };
  return { content: [{ type: 'text', text: notice('It follows.') }, ...content], artifact };
}

/** A tool of ours has put its failure into JSON already. */
function errorIn({ text }: ToolMessage): string {
  const error = readProperty(valueIn(text), 'error');
  return typeof error === 'string' ? error : text;
}
