// Reads the SDK's replies and stream events. The provider's own JSON, which OpenAI's models pass on,
// goes to the readers of its format.

import type { BilledOutcome, ModelUsage } from '@agentrig/internal/model-billing';
import type { ModelOutcome } from '@agentrig/internal/model-layer';
import type { Continuation, ReplyContent } from '@agentrig/internal/model-reply';
import { ProviderReportedError } from '../../errors.js';
import { asFields, asList, asText, type Fields, joinField, ofType } from '../../fields.js';
import { FORMATS } from '../../formats/formats.js';
import { formatOfChunk, formatOfResponse, reportedErrorIn } from '../../read/any-format.js';
import {
  type Bill,
  billOf,
  billOfStream,
  billOfUsage,
  joinBills,
  responseOfChunks,
  withoutCounts,
} from '../../read/bill.js';
import { finishReasonOf } from '../../read/finish-reason.js';
import { endingOf } from '../../read/reply-ending.js';
import { replyIdOf } from '../../read/reply-id.js';
import { including } from '../omitted.js';
import type { DoneEvent, Event, OutputItem, Reply, Turn } from './types.js';

type Counted = Pick<DoneEvent['response'], 'usage' | 'rawUsage'>;

/** How the layers read a stream's events. */
export const EVENT_READERS = { isContent, isFinal };

const BUILT_IN_CALL = /^(shell|apply_patch|computer)_call$/;

/** Why a whole response of the provider's ended, if its format is known. */
export function reasonIn(response: Fields): string | undefined {
  const format = formatOfResponse(response);
  if (!format) return undefined;
  const { reason, trueReason = reason } = FORMATS[format].replies.read(response);
  return trueReason;
}

/** `nameOf` gives the name of the application's tool of a type, such as its shell. */
export function outcomeOfReply(reply: Reply, nameOf: BuiltInNames): ModelOutcome {
  const response = asFields(reply.providerData);
  const replyId = reply.responseId || replyIdOf(response);
  return { ...outcomeOf(reply, billOfReply(reply, billOf(response)), nameOf), replyId };
}

export function outcomeOfEvents(events: readonly Event[], nameOf: BuiltInNames): ModelOutcome {
  const chunks = events.flatMap((event) => (event.type === 'model' ? [event.event] : []));
  const response = responseOfChunks(chunks);
  const onWire = billOfStream(response);
  const done = events.findLast(isFinal);
  const replyId = replyIdOf(response) ?? replyIdOf(done?.response);
  if (done)
    return { ...outcomeOf(turnOf(done), billOfReply(done.response, onWire), nameOf), replyId };
  const written = events
    .map(contentOfEvent)
    .flatMap((one) => [one.reasoning, one.text, one.toolInput]);
  return { ...withoutCounts(onWire), replyId, output: written.join(''), calledTools: [] };
}

/** What a whole response that the SDK did not take was billed. */
export function billOfRefused(response: Fields | undefined): BilledOutcome | undefined {
  const bill = response && billOf(response);
  return bill?.usage && { ...bill, output: '' };
}

type BuiltInNames = (type: string) => string | undefined;

function outcomeOf({ output, finishReason }: Turn, bill: Bill, nameOf: BuiltInNames): ModelOutcome {
  const calledTools = output.flatMap((item) => {
    if (item.type === 'function_call') return item.name;
    return nameOf(BUILT_IN_CALL.exec(item.type ?? '')?.[1] ?? '') ?? [];
  });
  const reasoning = ofType(output, 'reasoning').flatMap((item) => asList(item.rawContent));
  const calls = ofType(output, 'function_call');
  return {
    ...bill,
    finishReason: finishReasonOf(finishReason || 'stop', calledTools.length > 0),
    output: joinField(reasoning, 'text') + textOf(output) + joinField(calls, 'arguments'),
    calledTools,
  };
}

/** Any other model may give its provider's usage, and gives at least the SDK's own counts. */
function billOfReply({ usage, rawUsage }: Counted, onWire: Bill): Bill {
  return joinBills(onWire, billOf({ usage: rawUsage }), billOfUsage(readUsage(usage)));
}

function readUsage(usage: Counted['usage']): ModelUsage {
  const total = (details: unknown, key: string): number | undefined =>
    asList([details].flat()).reduce((sum, one) => sum + (Number(one[key]) || 0), 0) || undefined;
  return {
    inputTokens: usage.inputTokens,
    outputTokens: usage.outputTokens,
    cacheReadTokens: total(usage.inputTokensDetails, 'cached_tokens'),
    cacheWriteTokens: total(usage.inputTokensDetails, 'cache_write_tokens'),
    reasoningTokens: total(usage.outputTokensDetails, 'reasoning_tokens'),
  };
}

function turnOf({ response, finishReason }: DoneEvent): Turn {
  return { output: response.output, finishReason };
}

export function textOf(output: readonly OutputItem[]): string {
  return joinField(ofType(partsOfMessages(output), 'output_text'), 'text');
}

export function isRefusal({ output }: Turn): boolean {
  return ofType(partsOfMessages(output), 'refusal').length > 0;
}

function partsOfMessages(output: readonly OutputItem[]): Fields[] {
  return output.filter(isMessage).flatMap(({ content }) => asList(content));
}

export function isMessage(item: OutputItem): item is Extract<OutputItem, { role: 'assistant' }> {
  return 'role' in item && item.role === 'assistant';
}

/** A call of the application's shell, editor or computer. A hosted shell's comes with its result. */
export function hasBuiltInCall({ output }: Turn): boolean {
  const answered = ofType(output, 'shell_call_output').map(({ callId }) => callId);
  return asList(output).some(
    ({ type, callId }) => BUILT_IN_CALL.test(asText(type)) && !answered.includes(callId),
  );
}

export function contentOfReply(reply: Reply): ReplyContent {
  const response = asFields(reply.providerData);
  const format = formatOfResponse(response);
  const content = { ...contentOfTurn(reply), text: textOf(reply.output) };
  if (!format) return content;
  const error = reportedErrorIn(response);
  if (error) return including({ error }, content);
  return { ...content, hasOther: content.hasOther || FORMATS[format].content.hasOther(response) };
}

/** All but its text, which a stream has sent before. */
export function contentOfTurn({ output, finishReason }: Turn): ReplyContent {
  return {
    hasCall: output.some(({ type }) => type === 'function_call'),
    hasOther: output.some(isOther),
    ...endingOf(finishReason),
  };
}

function isOther(item: OutputItem): boolean {
  if (isMessage(item)) return item.content.some(({ type }) => type !== 'output_text');
  // A list of an MCP server's tools precedes every answer, and is none itself.
  if (item.type === 'hosted_tool_call') return item.name !== 'mcp_list_tools';
  return item.type !== 'reasoning' && item.type !== 'function_call';
}

export function contentOfEvent(event: Event): ReplyContent {
  switch (event.type) {
    case 'output_text_delta':
      return { text: event.delta };
    case 'response_done':
      return including(event.omitted, contentOfTurn(turnOf(event)));
    case 'model':
      return contentOfChunk(asFields(event.event));
    default:
      return {};
  }
}

/** A chunk of the provider's own. Its text comes as an event of the SDK's too, and counts there. */
export function contentOfChunk(chunk: Fields): ReplyContent & { reason?: string | undefined } {
  const format = formatOfChunk(chunk);
  const error = (format || chunk.type === 'error') && reportedErrorIn(chunk);
  if (error) return { error: new ProviderReportedError(error) };
  if (!format) return {};
  const { reasoning, toolInput, hasCall, hasOther, reason } =
    FORMATS[format].content.ofChunk(chunk);
  return { reasoning, toolInput, hasCall, hasOther, reason, ...endingOf(reason) };
}

function isContent(event: Event): boolean {
  if (event.type === 'response_done') return event.response.output.length > 0;
  const { text, reasoning, hasCall, hasOther } = contentOfEvent(event);
  return Boolean(text || reasoning || hasCall || hasOther);
}

function isFinal(event: Event): event is DoneEvent {
  return event.type === 'response_done';
}

/** The runner takes a turn from its last event alone, so another attempt can always go on. */
export function continueAfter(): Continuation<Event> {
  return { closing: [], adapt: (event) => (event.type === 'response_started' ? undefined : event) };
}
