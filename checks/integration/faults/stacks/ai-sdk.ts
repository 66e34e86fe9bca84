import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { createOpenAI } from '@ai-sdk/openai';
import { Output, ToolLoopAgent, tool } from 'ai';
import {
  MAX_OUTPUT_TOKENS,
  MODEL,
  PROMPT,
  REFUND_DESCRIPTION,
  receiptSchema,
  refundSchema,
  type Stack,
} from '../stack.js';

export const stack: Stack = ({ baseURL, rig, mode, refund }) => {
  const model = createOpenAI({ baseURL, apiKey: 'test' }).chat(MODEL);
  const tools = {
    refund: tool({
      description: REFUND_DESCRIPTION,
      inputSchema: refundSchema,
      execute: (args) => refund(args),
    }),
  };
  const agent = new ToolLoopAgent({
    model: rig ? rigModel(rig, model) : model,
    tools: rig ? rigTools(rig, tools) : tools,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    output: mode === 'structured' ? Output.object({ schema: receiptSchema }) : Output.text(),
  });

  return async () => {
    if (mode !== 'stream') return (await agent.generate({ prompt: PROMPT })).output;
    let text = '';
    for await (const delta of (await agent.stream({ prompt: PROMPT })).textStream) text += delta;
    return text;
  };
};
