// One history, written in each stack's own shapes. The raw client's is Anthropic's.
import { AIMessage, HumanMessage, ToolMessage } from '@langchain/core/messages';
import type { AgentVariant } from '../stack.js';

export type Turn =
  | { readonly user: string }
  | { readonly says: string; readonly signature?: string }
  | { readonly calls: string }
  | { readonly answers: string; readonly with: string };

const NAME = 'get_order';
const INPUT = { orderId: 'A1' };
const THOUGHT = 'The order is late.';

export function inEachShape(turns: readonly Turn[]): NonNullable<AgentVariant['history']> {
  return {
    aiSdk: turns.map(aiSdk),
    langchain: turns.map(langChain),
    raw: turns.map(anthropic),
    openaiAgents: turns.map(openaiAgents),
  };
}

function aiSdk(turn: Turn): object {
  if ('user' in turn) return { role: 'user', content: turn.user };
  if ('calls' in turn) {
    const call = { type: 'tool-call', toolCallId: turn.calls, toolName: NAME, input: INPUT };
    return { role: 'assistant', content: [call] };
  }
  if ('answers' in turn) {
    const output = { type: 'text', value: turn.with };
    const result = { type: 'tool-result', toolCallId: turn.answers, toolName: NAME, output };
    return { role: 'tool', content: [result] };
  }
  const { says: text, signature } = turn;
  if (!signature) return { role: 'assistant', content: text };
  const thought = {
    type: 'reasoning',
    text: THOUGHT,
    providerOptions: { anthropic: { signature } },
  };
  return { role: 'assistant', content: [thought, { type: 'text', text }] };
}

function langChain(turn: Turn): object {
  if ('user' in turn) return new HumanMessage(turn.user);
  if ('calls' in turn) {
    return new AIMessage({
      content: '',
      tool_calls: [{ id: turn.calls, name: NAME, args: INPUT }],
    });
  }
  if ('answers' in turn) {
    return new ToolMessage({ tool_call_id: turn.answers, name: NAME, content: turn.with });
  }
  return new AIMessage({ content: blocksOf(turn) });
}

function openaiAgents(turn: Turn): object {
  if ('user' in turn) return { role: 'user', content: turn.user };
  const status = 'completed';
  if ('calls' in turn) {
    return {
      type: 'function_call',
      callId: turn.calls,
      name: NAME,
      arguments: JSON.stringify(INPUT),
    };
  }
  if ('answers' in turn) {
    return {
      type: 'function_call_result',
      callId: turn.answers,
      name: NAME,
      status,
      output: turn.with,
    };
  }
  return { role: 'assistant', status, content: [{ type: 'output_text', text: turn.says }] };
}

function anthropic(turn: Turn): object {
  if ('user' in turn) return { role: 'user', content: turn.user };
  if ('calls' in turn) {
    const call = { type: 'tool_use', id: turn.calls, name: NAME, input: INPUT };
    return { role: 'assistant', content: [call] };
  }
  if ('answers' in turn) {
    const result = { type: 'tool_result', tool_use_id: turn.answers, content: turn.with };
    return { role: 'user', content: [result] };
  }
  return { role: 'assistant', content: blocksOf(turn) };
}

function blocksOf({ says, signature }: Extract<Turn, { says: string }>): { type: string }[] {
  const thoughts = signature ? [{ type: 'thinking', thinking: THOUGHT, signature }] : [];
  const text = { type: 'text', text: says };
  return [...thoughts, text];
}
