import { estimateTokens, fitContext } from '@agentrig/cost';
import type { LanguageModelV4Message } from '@ai-sdk/provider';
import type Anthropic from '@anthropic-ai/sdk';
import type { Message as BedrockMessage } from '@aws-sdk/client-bedrock-runtime';
import type { Content } from '@google/genai';
import type { BaseMessage, BaseMessageLike } from '@langchain/core/messages';
import type { ModelMessage, UIMessage } from 'ai';
import { countTokens } from 'gpt-tokenizer';
import type Groq from 'groq-sdk';
import type { Message as OllamaMessage } from 'ollama';
import type OpenAI from 'openai';
import { expectTypeOf, test } from 'vitest';

declare function history<Message>(): Message[];
const options = { maxTokens: 1000, estimator: countTokens };

test("each SDK's messages come back as its own type", () => {
  type Chat = OpenAI.ChatCompletionMessageParam;
  type Item = OpenAI.Responses.ResponseInputItem;
  type Claude = Anthropic.MessageParam;
  type GroqMessage = Groq.Chat.ChatCompletionMessageParam;
  expectTypeOf(fitContext(history<Chat>(), options).fitted).toEqualTypeOf<Chat[]>();
  expectTypeOf(fitContext(history<Item>(), options).fitted).toEqualTypeOf<Item[]>();
  expectTypeOf(fitContext(history<Claude>(), options).fitted).toEqualTypeOf<Claude[]>();
  expectTypeOf(fitContext(history<GroqMessage>(), options).fitted).toEqualTypeOf<GroqMessage[]>();
  expectTypeOf(fitContext(history<Content>(), options).fitted).toEqualTypeOf<Content[]>();
  expectTypeOf(fitContext(history<BedrockMessage>(), options).fitted).toEqualTypeOf<
    BedrockMessage[]
  >();
  expectTypeOf(fitContext(history<OllamaMessage>(), options).fitted).toEqualTypeOf<
    OllamaMessage[]
  >();
  expectTypeOf(fitContext(history<ModelMessage>(), options).fitted).toEqualTypeOf<ModelMessage[]>();
  expectTypeOf(fitContext(history<UIMessage>(), options).fitted).toEqualTypeOf<UIMessage[]>();
  expectTypeOf(fitContext(history<LanguageModelV4Message>(), options).fitted).toEqualTypeOf<
    LanguageModelV4Message[]
  >();
  expectTypeOf(fitContext(history<BaseMessage>(), options).fitted).toEqualTypeOf<BaseMessage[]>();
  expectTypeOf(fitContext(history<BaseMessageLike>(), options).fitted).toEqualTypeOf<
    BaseMessageLike[]
  >();
});

test('a limit is required, and a tokenizer returns a count', () => {
  // @ts-expect-error maxTokens is missing.
  fitContext(history<Content>(), {});
  // @ts-expect-error These are tokens, not their number.
  estimateTokens('Hi', { estimator: () => [1, 2] });
});
