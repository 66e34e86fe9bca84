import type { Provider } from '../formats/formats.js';
import type { ToolResultMessage } from '../write/request-fields.js';

/** The format of a response type, or every format if the type does not identify one. */
export type ProviderOfResponse<Response> = unknown extends Response
  ? Provider
  : Response extends { choices: unknown }
    ? 'openai'
    : Response extends { output: readonly unknown[] }
      ? 'openai-responses'
      : Response extends { content: readonly unknown[] }
        ? 'anthropic'
        : Response extends { output: unknown }
          ? 'bedrock'
          : 'candidates' extends keyof Response
            ? 'gemini'
            : Response extends { message: unknown } | { done: unknown }
              ? 'ollama'
              : Provider;

/** An item of the assistant's turn, typed so that the response's SDK accepts it in a request. */
export type AssistantTurnItem<Response> = unknown extends Response
  ? Response
  : Response extends { choices: readonly { message: infer Message }[] }
    ? Message
    : Response extends { output: readonly (infer Item)[] }
      ? Exclude<Item, { type: TypedApartForInput }>
      : Response extends { content: infer Content extends readonly unknown[] }
        ? { role: 'assistant'; content: Content }
        : Response extends { output: infer Output }
          ? Field<Output, 'message'>
          : 'candidates' extends keyof Response
            ? Field<Element<Field<Response, 'candidates'>>, 'content'>
            : Response extends { message: infer Message }
              ? Message
              : unknown;

/** What follows a response in the history: an item of its turn, or the results of its calls. */
export type NextTurnMessage<Response> =
  AssistantTurnItem<Response> | ToolResultMessage<ProviderOfResponse<Response>>;

/** OpenAI's SDK gives these rare items output types that its own input types do not accept. */
type TypedApartForInput = 'computer_call_output' | 'additional_tools' | `video_${string}`;

type Field<Value, Key> = Value extends object ? NonNullable<Value[Key & keyof Value]> : never;
type Element<List> = List extends readonly (infer Item)[] ? Item : never;
