import type { Fields } from './fields.js';
import type { Provider, ToolCallResult, Usage } from './types.js';
import type { ResponseFormatOptions, ToolResultOptions, ToolSpecOptions } from './write/options.js';

/** Azure has no shape of its own. */
export type FormatName = Exclude<Provider, 'azure'>;

/** How to read what one provider sends. */
export interface WireFormat {
  readonly name: FormatName;
  readonly messages: MessageFormat;
  readonly usage: UsageFormat;
  readonly stream: StreamFormat;
}

export interface MessageFormat {
  isResponse(value: Fields): boolean;
  read(response: Fields): RawReply;
  /** The assistant's turn, changed only where the provider would refuse it as it is. */
  echo(response: Fields): unknown[];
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

/** How to write its requests. Kept out of `WireFormat`, so that a bundle has only the half it uses. */
export interface ToolFormat {
  readonly names?: NameRule;
  spec(tool: ToolParts, options: ToolSpecOptions): Fields;
  /** Checks the limits on a whole request and gives the value of its `tools` field. */
  list(specs: Fields[]): Fields[];
  results(results: readonly ToolCallResult[], options: ToolResultOptions): Fields[];
}

/** Gives the request fields that ask for structured output, which a bundle of tools can leave out. */
export type ResponseFormatWriter = (
  schema: Fields,
  options: ResponseFormatOptions & { name: string },
) => Fields;

export interface NameRule {
  pattern: RegExp;
  description: string;
}

interface ToolParts {
  /** The name and, if there is one, the description. */
  label: { name: string; description?: string };
  /** A private copy, with `type: 'object'` at its root unless the root is a union. */
  schema: Fields;
}

export interface UsageFormat {
  /** Whether this is the format's own object of counts, and no other format's. */
  isUsage(value: Fields): boolean;
  read(counts: Fields): Usage | undefined;
}

/** How to recognise a stream. To follow one takes its `StreamAccumulator`, from `accumulatorFor`. */
export interface StreamFormat {
  readonly framing: 'sse' | 'ndjson' | 'aws-event-stream';
  isChunk(value: Fields): boolean;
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
}
