// The part of a described model call that decides whether a reply is an answer, and whether the
// model may be asked again.

/** What a reply, or one chunk of it, holds. */
export interface ReplyContent {
  /** The answer's text. */
  readonly text?: string | undefined;
  /** The text of the model's reasoning, which is not part of the answer. */
  readonly reasoning?: string | undefined;
  /** A piece of a streamed call's arguments. */
  readonly toolInput?: string | undefined;
  /** Whether it calls one of the application's tools. */
  readonly hasCall?: boolean | undefined;
  /** Whether it holds anything else that answers: media, a refusal or a tool that the provider ran. */
  readonly hasOther?: boolean | undefined;
  /** What the finish reason says, if it affects the answer. */
  readonly ending?: ReplyEnding | undefined;
  /** The failure that it reports, although its status was a success. */
  readonly error?: unknown;
}

/**
 * - `'stopped'`: a limit, a stop sequence, a filter or a pause accounts for an answer that is missing.
 * - `'malformed_call'`: the provider could not read a call that the model wrote.
 */
export type ReplyEnding = 'stopped' | 'malformed_call';

/** Two turns that follow the prompt when the model is asked again. */
export interface Correction {
  /** Replaces the rejected reply, since many servers demand that the roles alternate. */
  readonly assistant: string;
  /** Tells the model what was wrong, and what to do instead. */
  readonly user: string;
}

/** What a retrying layer asks of one attempt. */
export interface AttemptOptions {
  /** To be added to the prompt. Only given to a call that has `corrected`. */
  readonly correction?: Correction | undefined;
  /** Ends a whole response whose body has begun and then makes no progress. */
  readonly bodyLimit?: BodyLimit | undefined;
}

/** A time limit on the body of a whole response. */
export interface BodyLimit {
  /** Gives the response to read in place of this one. */
  apply(response: Response): Response;
  /** Says that the model does not show its response. */
  reportUnreachable(): void;
}

/** A tool that the provider runs itself, and that may have side effects. */
export interface HostedTool {
  /** Its server's label or its type. */
  readonly name: string;
  /** The name that the application gave it, where the stack has one. */
  readonly alias?: string | undefined;
}

/** The names of those that the user has not declared safe. */
export function unsafeTools(
  tools: readonly HostedTool[] = [],
  { safeHostedTools = [] }: { readonly safeHostedTools?: readonly string[] | undefined },
): string[] {
  return tools
    .filter(({ name, alias = name }) => ![name, alias].some((one) => safeHostedTools.includes(one)))
    .map(({ name }) => name);
}

/** How a further attempt goes on in the reader's stream. */
export interface Continuation<Chunk> {
  /** Ends what the rejected attempt has left open. */
  readonly closing: readonly Chunk[];
  /** What the reader gets for a chunk of the further attempt, if anything. */
  adapt(chunk: Chunk): Chunk | undefined;
}
