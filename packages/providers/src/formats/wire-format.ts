// What a format's folder provides. `formats.ts` lists the folders.
// Beside the parts below, `usage.ts` reads token counts, `conversation.ts` repairs histories, and
// `scripted.ts` is the server's half, which only `scriptedModel` loads. `extractText` bundles every
// `replies.ts` and `usage.ts`, and `estimateTokens` every `history.ts`, so those import no other part.

import type { Fields } from '../fields.js';
import type { ShapeReader } from '../history/outline.js';
import type { Framing } from '../stream/framing.js';
import type { ToolCallResult } from '../types.js';
import type {
  NameRule,
  ResponseFormatOptions,
  ToolResultOptions,
  ToolSpecOptions,
} from '../write/options.js';
import type { BillingFormat } from './billing-format.js';
import type { ContentFormat } from './content-format.js';
import type { RequestFormat } from './request-format.js';
import type { UsageFormat } from './usage-format.js';

/** All that is known of one wire format. Each part is the file of that name in its folder. */
export interface WireFormat {
  readonly requests: RequestFormat;
  readonly replies: ReplyFormat;
  readonly stream: StreamFormat;
  readonly content: ContentFormat;
  readonly billing: BillingFormat;
  readonly history: HistoryFormat;
  readonly tools: ToolFormat;
}

/** How to recognize and read what the provider sends back. */
export interface ReplyFormat {
  isResponse(value: Fields): boolean;
  read(response: Fields): RawReply;
  /** The assistant's turn, changed only where the provider would refuse it as it is. */
  echo(response: Fields): unknown[];
  /** The field of a response that holds all that was generated. */
  readonly outputField: string;
  readonly usage: UsageFormat;
  /** Where the format reports an error, if not in `error`. Every format is asked about every value. */
  findError?(value: Fields): unknown;
  readonly chunks: ChunkFormat;
}

interface RawReply {
  text: string;
  calls: RawCall[];
  /** The provider's word for why it stopped, or `''`. */
  reason: string;
  /** The word to go by, where `reason` is missing or does not tell the whole story. */
  trueReason?: string | undefined;
  refusal?: string;
}

export interface RawCall {
  id: string;
  name: unknown;
  /** JSON text, or a value that the provider or its SDK has parsed. */
  input: unknown;
  /** Nothing was generated after it, so an abrupt stop may have fallen inside it. */
  isLast: boolean;
  /** The provider itself says that the call is not whole. */
  isUnfinished?: boolean;
  /** The input is prose, with nothing to parse. */
  isFreeText?: boolean;
}

/**
 * What one chunk shows without the rest of its stream. `retryStream` asks this of streams of any
 * kind, so an application's own chunks must not match by accident.
 */
export interface ChunkMarks {
  /** Whether a stream with this chunk was cut short if it closes without a final one. */
  promisesFinal?(chunk: Fields): boolean;
  isFinal?(chunk: Fields): boolean;
  /** Whether this is one of the events that surround an answer. */
  isFraming?(chunk: Fields): boolean;
  /** The error of an event whose type says that the stream has failed. */
  failureIn?(chunk: Fields): unknown;
  /** The fields that hold a piece of the answer. A chunk in which they are empty has no content. */
  readonly answerFields?: readonly string[];
}

interface ChunkFormat extends ChunkMarks {
  /** Whether the format's accumulator takes this chunk. */
  isChunk(value: Fields): boolean;
  promisesFinal(chunk: Fields): boolean;
  isFinal(chunk: Fields): boolean;
}

/** How to follow a stream from its bytes to a whole response. */
export interface StreamFormat {
  readonly framing: Framing;
  /** A new accumulator, for one stream. */
  accumulate(): StreamAccumulator;
}

/** Builds a whole response from its chunks, which it never changes. */
export interface StreamAccumulator {
  /** Takes time in proportion to the chunk, and says what the chunk held. */
  push(chunk: Fields): ChunkKind;
  /** The response's top-level fields so far, which hold its usage and model. */
  head(): Fields;
  response(): Fields;
}

/** Content is anything generated: text, reasoning or part of a call. The final event may have some. */
interface ChunkKind {
  hasContent?: boolean;
  /** `false` takes an earlier end back, when another choice turns out to be unfinished. */
  isFinal?: boolean | undefined;
  /** Generated text that `response` leaves out until its item is finished. */
  pendingText?: string;
}

/** How to read the messages of a conversation. */
export interface HistoryFormat {
  readonly readShape: ShapeReader;
}

/** How to write tools, their results and output schemas into a request. */
export interface ToolFormat {
  readonly names?: NameRule;
  spec(tool: ToolParts, options: ToolSpecOptions): Fields;
  /** Checks the limits on a whole request and gives the value of its `tools` field. */
  list(specs: Fields[]): Fields[];
  results(results: readonly ToolCallResult[], options: ToolResultOptions): Fields[];
  /** The request fields that ask for structured output. */
  responseFormat(schema: Fields, options: ResponseFormatOptions & { name: string }): Fields;
}

interface ToolParts {
  label: Label;
  /** A private copy, with `type: 'object'` at its root unless the root is a union. */
  schema: Fields;
}

// The parts from which each format declares the public types of what its `ToolFormat` writes.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Schema = { [keyword: string]: Json };
export type ObjectSchema = { type: 'object' };
export type Label = { name: string; description?: string };
export type NamedSchema = { name: string; schema: Schema; strict: boolean };
