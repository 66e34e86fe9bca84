// What a format's folder provides. `formats.ts` lists the folders.

import type { ModelRequest } from '@agentrig/internal/model-layer';
import type { Fields } from '../fields.js';
import type { ShapeReader } from '../history/outline.js';
import type { Framing } from '../stream/framing.js';
import type { ToolCallResult, Usage } from '../types.js';
import type {
  NameRule,
  ResponseFormatOptions,
  ToolResultOptions,
  ToolSpecOptions,
} from '../write/options.js';

/** All that is known of one wire format. Each part is the file of that name in its folder. */
export interface WireFormat {
  readonly requests: RequestFormat;
  readonly replies: ReplyFormat;
  readonly stream: StreamFormat;
  readonly history: HistoryFormat;
  readonly tools: ToolFormat;
}

/** How to recognize and read the HTTP requests that a client sends. */
export interface RequestFormat {
  /** Goes by the end of the path, since gateways and compatible vendors change all that precedes it. */
  identifyChat(url: URL, body: Fields): ChatRoute | undefined;
  readChat(body: Fields): ChatInput;
  /** The calls besides chat that bill a model's tokens, and report usage in this format. */
  readonly meteredPath?: RegExp;
  /** A path that only one vendor has, which shows who bills even behind a proxy. */
  readonly vendorPath?: { readonly vendor: string; readonly pattern: RegExp };
}

/** What the address and body of a request say about the chat call that it makes. */
export interface ChatRoute {
  readonly model: string | undefined;
  readonly stream: boolean;
  /** The stream is one JSON array, which cannot be read until it is whole. */
  readonly isJsonArray?: boolean;
  /** Set if another vendor serves the format at an address of its own, and perhaps frames it anew. */
  readonly host?: { readonly framing?: Framing };
}

/** What is billed in a chat request, its output limit and its tools. */
type ChatInput = Pick<
  ModelRequest,
  'messages' | 'specs' | 'maxOutputTokens' | 'serviceTier' | 'toolNames'
>;

/** How to recognize and read what the provider sends back. */
export interface ReplyFormat extends Partial<FieldFinders> {
  isResponse(value: Fields): boolean;
  read(response: Fields): RawReply;
  /** The assistant's turn, changed only where the provider would refuse it as it is. */
  echo(response: Fields): unknown[];
  /** The field of a response that holds all that was generated. */
  readonly outputField: string;
  /** Whether this is the format's own object of counts, and no other format's. */
  isUsage(value: Fields): boolean;
  readUsage(counts: Fields): Usage | undefined;
  readonly chunks: ChunkFormat;
}

/**
 * Where a format keeps something in a response or a chunk, if not in the usual field. Every format
 * is asked about every value, because gateways pass their upstream's fields through.
 */
export interface FieldFinders {
  /** Usually `error`. */
  findError(value: Fields): unknown;
  /** Usually `usage`. */
  findCounts(value: Fields): unknown;
  /** Usually `model`. */
  findModel(value: Fields): unknown;
  /** Usually `service_tier`. */
  findServiceTier(value: Fields): unknown;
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
