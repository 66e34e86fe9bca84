import {
  collectStream,
  type NextTurnMessage,
  type ProviderOfResponse,
  readResponse,
  responseFormat,
  toolResultMessages,
  toolSpec,
  toolSpecs,
} from '@agentrig/providers';
import type Anthropic from '@anthropic-ai/sdk';
import {
  type Message as BedrockMessage,
  type BedrockRuntimeClient,
  ConverseCommand,
  ConverseStreamCommand,
} from '@aws-sdk/client-bedrock-runtime';
import type { Content, GoogleGenAI } from '@google/genai';
import type Groq from 'groq-sdk';
import type { Ollama, Message as OllamaMessage } from 'ollama';
import type OpenAI from 'openai';
import type { AzureOpenAI } from 'openai';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

const schema = z.object({ orderId: z.string() });
const tool = { name: 'refund', schema };
const model = 'm';

declare const openai: OpenAI;
declare const azure: AzureOpenAI;
declare const groq: Groq;
declare const anthropic: Anthropic;
declare const google: GoogleGenAI;
declare const bedrock: BedrockRuntimeClient;
declare const ollama: Ollama;
declare function nextTurn<Response>(response: Response): NextTurnMessage<Response>[];

test('Chat Completions', async () => {
  const messages: OpenAI.ChatCompletionMessageParam[] = [];
  const response = await openai.chat.completions.create({
    model,
    messages,
    tools: toolSpecs('openai', [tool]),
    ...responseFormat('openai', schema),
  });
  messages.push(
    ...readResponse('openai', response).messages,
    ...toolResultMessages('azure', []),
    ...nextTurn(response),
  );
  expectTypeOf<ProviderOfResponse<typeof response>>().toEqualTypeOf<'openai'>();
  expectTypeOf(readResponse('openai', response).messages).toEqualTypeOf<
    OpenAI.ChatCompletionMessage[]
  >();

  const stream = await azure.chat.completions.create({
    model,
    messages,
    tools: [toolSpec('azure', tool)],
    stream: true,
  });
  messages.push(...nextTurn(await collectStream<OpenAI.ChatCompletion>('azure', stream)));
  // @ts-expect-error Another provider's results are not accepted.
  messages.push(...toolResultMessages('gemini', []));
});

test('Groq', async () => {
  const messages: Groq.Chat.ChatCompletionMessageParam[] = [];
  const response = await groq.chat.completions.create({
    model,
    messages,
    tools: toolSpecs('openai', [tool]),
    ...responseFormat('openai', schema),
  });
  messages.push(...nextTurn(response));
});

test('Responses', async () => {
  const input: OpenAI.Responses.ResponseInput = [];
  const response = await openai.responses.create({
    model,
    input,
    tools: toolSpecs('openai-responses', [tool]),
    ...responseFormat('openai-responses', schema),
  });
  input.push(...readResponse('azure', response).messages, ...nextTurn(response));
  expectTypeOf<ProviderOfResponse<typeof response>>().toEqualTypeOf<'openai-responses'>();
});

test('Anthropic', async () => {
  const messages: Anthropic.MessageParam[] = [];
  const request = {
    model,
    max_tokens: 9,
    tools: toolSpecs('anthropic', [tool]),
    ...responseFormat('anthropic', schema),
  };
  const response = await anthropic.messages.create({ ...request, messages });
  messages.push(...readResponse('anthropic', response).messages, ...nextTurn(response));
  expectTypeOf<ProviderOfResponse<typeof response>>().toEqualTypeOf<'anthropic'>();

  const beta: Anthropic.Beta.BetaMessageParam[] = [];
  beta.push(...nextTurn(await anthropic.beta.messages.create({ ...request, messages: beta })));
});

test('Gemini', async () => {
  const contents: Content[] = [];
  const config = { tools: toolSpecs('gemini', [tool]), ...responseFormat('gemini', schema) };
  const response = await google.models.generateContent({ model, contents, config });
  contents.push(...nextTurn(response));
  expectTypeOf(readResponse('gemini', response).messages).toEqualTypeOf<Content[]>();
  await collectStream('gemini', await google.models.generateContentStream({ model, contents }));
});

test('Bedrock', async () => {
  const messages: BedrockMessage[] = [];
  const request = {
    modelId: model,
    messages,
    toolConfig: { tools: toolSpecs('bedrock', [tool]) },
    ...responseFormat('bedrock', schema),
  };
  const response = await bedrock.send(new ConverseCommand(request));
  messages.push(...nextTurn(response));
  expectTypeOf(readResponse('bedrock', response).messages).toEqualTypeOf<BedrockMessage[]>();
  await collectStream('bedrock', await bedrock.send(new ConverseStreamCommand(request)));
});

test('Ollama', async () => {
  const messages: OllamaMessage[] = [];
  const response = await ollama.chat({
    model,
    messages,
    tools: toolSpecs('ollama', [tool]),
    ...responseFormat('ollama', schema),
  });
  messages.push(...nextTurn(response));
  expectTypeOf(readResponse('ollama', response).messages).toEqualTypeOf<OllamaMessage[]>();
  await collectStream('ollama', await ollama.chat({ model, messages, stream: true }));
});
