import type { Content, Model, Params, Reply } from '@agentrig/internal/ai-sdk/types';
import { continuesRun } from './continues-run.js';
import { type Draft, type RepairRules, repairAnswer } from './repair-answer.js';

/** The reply with a valid answer as its only text. What else it holds is kept. */
export async function repairReply(
  reply: Reply,
  model: Model,
  params: Params,
  rules: RepairRules,
): Promise<Reply> {
  if (reply.finishReason.unified === 'tool-calls' || reply.content.some(continuesRun)) return reply;
  const first = draftOf(reply);
  const askAgain = async (again: Params): Promise<Draft<Reply>> =>
    draftOf(await model.doGenerate(again));
  const answer = await repairAnswer(first, askAgain, params, rules);
  if (answer === first) return reply;
  const { text, ending } = answer;
  const written = reply.content.findLast((part) => part.type === 'text');
  const content: Content[] = [
    ...reply.content.filter((part) => part.type !== 'text'),
    { type: 'text', text, providerMetadata: written?.providerMetadata },
  ];
  return { ...ending, content, structuredOutputText: undefined };
}

function draftOf(reply: Reply): Draft<Reply> {
  const texts = reply.content.map((part) => (part.type === 'text' ? part.text : ''));
  return { text: reply.structuredOutputText ?? texts.join(''), ending: reply };
}
