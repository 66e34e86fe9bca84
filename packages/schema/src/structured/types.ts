import type { JsonParseReason } from '../json/json-parse-error.js';
import type { ParseJsonOptions } from '../json/types.js';
import type { Issue } from '../validation/types.js';

/** A reply's text, with its finish reason if possible. Missing text counts as an empty reply. */
export type ModelReply =
  | string
  | null
  | undefined
  | {
      /** All that the model wrote, with any prose or code fence around the JSON. */
      readonly text: string | null | undefined;
      /** Why the model stopped, in any provider's words. It reveals a cut or a refusal. */
      readonly finishReason?: string | null | undefined;
    };

/**
 * Any value. `Lists` keeps the lists of a message that is written in place from being
 * inferred as `readonly`, which the SDKs do not accept.
 */
export type AnyMessage = Lists | NonNullable<unknown> | null | undefined;
type Lists = { [key: string]: Lists | Lists[] };

/** Your model call. It gets a new array each time. */
export type CallModel<Message> = (
  messages: Message[],
  call: {
    /** Pass this to the request, so that it ends when its reply is no longer needed. */
    readonly signal: AbortSignal;
  },
) => ModelReply | PromiseLike<ModelReply>;

/**
 * The shape of the messages that are added: `'chat'` is `{ role, content }` with text content,
 * `'gemini'` has `parts`, and `'bedrock'` has content blocks. A function builds any other.
 */
export type MessageFormat<Message> =
  'chat' | 'gemini' | 'bedrock' | ((role: 'assistant' | 'user', text: string) => Message);

/** Options of `structuredCall`. */
export interface StructuredCallOptions<Value = unknown, Message = unknown>
  extends Pick<ParseJsonOptions, 'repair' | 'align' | 'draft' | 'formats' | 'regExp'> {
  /** The most requests for each of the `bestOf` samples, including the first. Defaults to 3. */
  readonly maxAttempts?: number | undefined;
  /**
   * How many replies to request in parallel. The model is asked again only if none is valid. A
   * request that throws is ignored if another reply is valid. Defaults to 1.
   */
  readonly bestOf?: number | undefined;
  /**
   * `'majority'`, the default, takes the most common valid value, or the earliest on a tie.
   * `'first-valid'` takes the first to arrive and aborts the other requests.
   */
  readonly pick?: 'majority' | 'first-valid' | undefined;
  /** Takes the valid value with the highest score, in place of the majority. */
  readonly score?: ((value: Value) => number | PromiseLike<number>) | undefined;
  /** Defaults to the shape of the messages that were given. */
  readonly messageFormat?: MessageFormat<Message> | undefined;
  /** Aborts the requests, and rejects the call with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** Receives an event for each reply. */
  readonly onEvent?: ((event: SchemaEvent) => unknown) | undefined;
}

/** What `structuredCall` resolves to. */
export interface StructuredResult<Value> {
  /** The validated value. */
  readonly value: Value;
  /** How many requests were made, over all samples. */
  readonly attempts: number;
}

/** A reply that could not be used. */
export interface StructuredAttempt {
  /** The reply as the model wrote it. */
  readonly text: string;
  /** Why it was refused. */
  readonly reason: JsonParseReason;
  /** Every violation. A fault of the text as a whole is one issue at `$`. */
  readonly issues: readonly Issue[];
}

/** Events hold no text of a prompt or a reply. */
export type SchemaEvent =
  | {
      /** A reply was valid, possibly after local repair. */
      readonly type: 'schema.accepted';
      /** Which of the `bestOf` samples the reply belongs to, counted from 1. */
      readonly sample: number;
      /** Which attempt got the reply, counted from 1. */
      readonly attempt: number;
      /** The kinds of local repair that were needed. */
      readonly repairs: readonly string[];
    }
  | {
      /** A reply could not be used. */
      readonly type: 'schema.rejected';
      /** Which of the `bestOf` samples the reply belongs to, counted from 1. */
      readonly sample: number;
      /** Which attempt got the reply, counted from 1. */
      readonly attempt: number;
      /** Why the reply was refused. */
      readonly reason: JsonParseReason;
      /** How many violations of the schema were found. It is 0 for other faults. */
      readonly issueCount: number;
    }
  | {
      /** The syntax of a tool call's arguments was repaired. */
      readonly type: 'schema.arguments_repaired';
      /** The tool that the model called. */
      readonly toolName: string;
      /** The kinds of repair that were needed. */
      readonly repairs: readonly string[];
    }
  | {
      /** One of the `bestOf` samples was chosen. */
      readonly type: 'schema.picked';
      /** How many samples were asked for, which is `bestOf`. */
      readonly samples: number;
      /** How many of them gave a valid value. */
      readonly valid: number;
      /** How many samples gave the value that was picked. */
      readonly votes: number;
    };
