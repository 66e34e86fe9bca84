packages:
  - packages/*
  - examples
  - checks

allowBuilds:
  better-sqlite3: false
  esbuild: false
  protobufjs: false
confirmModulesPurge: false
lockfileIncludeTarballUrl: false
shellEmulator: true
updateNotifier: false

# One version for all, or LangChain, which has it as a peer, is installed twice.
overrides:
  "@opentelemetry/api": "catalog:"

# Development dependencies, pinned once for the whole workspace.
catalog:
  "@ai-sdk/amazon-bedrock": 5.0.152
  "@ai-sdk/anthropic": 4.0.119
  "@ai-sdk/cohere": 4.0.89
  "@ai-sdk/deepseek": 3.0.94
  "@ai-sdk/google": 4.0.137
  "@ai-sdk/groq": 4.0.89
  "@ai-sdk/openai": 4.0.133
  "@ai-sdk/openai-compatible": 3.0.103
  "@ai-sdk/provider": 4.0.40
  "@ai-sdk/xai": 5.0.43
  "@anthropic-ai/sdk": 1.25.0
  "@aws-sdk/client-bedrock-runtime": 3.1197.0
  "@dbos-inc/dbos-sdk": 5.3.0
  "@dbos-inc/vercel-ai": 0.1.5
  "@google/genai": 3.6.1
  "@langchain/anthropic": 1.6.6
  "@langchain/core": 1.5.1
  "@langchain/deepseek": 1.1.13
  "@langchain/google-genai": 2.3.7
  "@langchain/groq": 1.3.1
  "@langchain/langgraph": 1.7.5
  "@langchain/langgraph-checkpoint": 1.2.3
  "@langchain/langgraph-checkpoint-postgres": 1.2.0
  "@langchain/ollama": 1.3.1
  "@langchain/openai": 1.8.5
  "@mastra/core": 1.85.0
  "@mistralai/mistralai": 2.7.0
  "@modelcontextprotocol/client": 2.6.0
  "@modelcontextprotocol/sdk": 1.32.3
  "@openai/agents": 0.20.0
  "@opentelemetry/api": 1.9.1
  "@opentelemetry/exporter-trace-otlp-http": 0.223.3
  "@opentelemetry/sdk-metrics": 2.12.2
  "@opentelemetry/sdk-trace-node": 2.12.2
  "@opentelemetry/semantic-conventions": 1.45.0
  "@pydantic/genai-prices": 0.1.13
  "@smithy/fetch-http-handler": 5.8.1
  "@smithy/node-http-handler": 4.14.2
  "@types/pg": 8.23.1
  "@upstash/redis": 1.41.1
  "@valibot/to-json-schema": 1.8.1
  ai: 7.1.5
  arktype: 3.0.7
  better-sqlite3: 13.2.0
  cockatiel: 4.0.0
  cohere-ai: 8.1.0
  esbuild: 0.28.2
  fast-check: 4.11.1
  github-slugger: 2.0.0
  gpt-tokenizer: 4.1.2
  groq-sdk: 1.6.0
  ioredis: 6.2.0
  jsonrepair: 3.15.0
  langchain: 1.6.7
  libsql: 0.5.29
  marked: 18.4.2
  ollama: 0.6.4
  openai: 7.79.0
  p-queue: 6.6.2
  p-retry: 9.0.0
  pg: 8.23.1
  pino: 10.4.0
  playwright-core: 1.66.1
  postgres: 4.4.0
  re2js: 2.12.0
  redis: 6.4.0
  tokenx: 2.2.2
  tsx: 4.23.16
  valibot: 1.6.0
  zod: 4.6.7
