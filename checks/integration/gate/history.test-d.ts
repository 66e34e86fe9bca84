import { AgenticGate, handleResponse } from '@agentrig/gate';
import type Anthropic from '@anthropic-ai/sdk';
import type { ConverseCommandOutput, Message } from '@aws-sdk/client-bedrock-runtime';
import type { Content, GenerateContentResponse } from '@google/genai';
import type { ChatResponse, Message as OllamaMessage } from 'ollama';
import type OpenAI from 'openai';
import { expectTypeOf, test } from 'vitest';

declare function response<Response>(): Response;
const next = async <Response>() =>
  (await handleResponse(new AgenticGate(), response<Response>())).messages;

test("the messages go into each SDK's history, and into no other's", async () => {
  expectTypeOf(await next<OpenAI.ChatCompletion>()).toExtend<OpenAI.ChatCompletionMessageParam[]>();
  expectTypeOf(await next<OpenAI.Responses.Response>()).toExtend<OpenAI.Responses.ResponseInput>();
  expectTypeOf(await next<Anthropic.Message>()).toExtend<Anthropic.MessageParam[]>();
  expectTypeOf(await next<GenerateContentResponse>()).toExtend<Content[]>();
  expectTypeOf(await next<ConverseCommandOutput>()).toExtend<Message[]>();
  expectTypeOf(await next<ChatResponse>()).toExtend<OllamaMessage[]>();
  expectTypeOf(await next<OpenAI.ChatCompletion>()).not.toExtend<Anthropic.MessageParam[]>();
});
