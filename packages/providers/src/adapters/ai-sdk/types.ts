import type { LanguageModelMiddleware } from 'ai';

// Derived from `ai`, since @ai-sdk/provider is not a peer of ours.
type Wrapped = Parameters<NonNullable<LanguageModelMiddleware['wrapGenerate']>>[0];

/** A model of the current specification. */
export type Model = Wrapped['model'];
/** What a model is called with. */
export type Params = Wrapped['params'];
export type Reply = Awaited<ReturnType<Model['doGenerate']>>;
export type StreamResult = Awaited<ReturnType<Model['doStream']>>;
export type Part = StreamResult['stream'] extends ReadableStream<infer Item> ? Item : never;
export type Content = Reply['content'][number];
export type ToolCallPart = Extract<Part, { type: 'tool-call' }>;

/** What a whole reply and a stream's last part have in common. */
export type Finish = Pick<Reply, 'finishReason' | 'usage' | 'providerMetadata'>;
