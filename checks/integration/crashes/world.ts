// What lies outside the agent and survives its crash: a provider, and the services behind its tools.
import { setImmediate } from 'node:timers/promises';
import { priceUsage } from '@agentrig/cost';
import {
  type ScriptedRequest,
  type ScriptedStep,
  scriptedModel,
} from '@agentrig/providers/testing';
import { MODEL } from '../faults/stack.js';

/** The tools that the model calls together, turn by turn. In the turn after these, it answers. */
export const TURNS = [
  ['lookup', 'refund', 'voucher', 'email'],
  ['note', 'escalate'],
] as const;
export const TOOLS = TURNS.flat();
type ToolName = (typeof TOOLS)[number];

/** `ticket` is what the agent's `run.step` does. It gives a new number each time. */
export type Service = ToolName | 'ticket';

export const ARGUMENTS = { orderId: 'A1', amount: 2500 };

/** A prompt that the budget has no room for, unless the run has forgotten some of its spending. */
export const SURPLUS = { prompt: 'Write a long apology.', outputTokens: 2000 };

/** Each reply costs nearly as much as its reservation. */
const USAGE = { inputTokens: 50, outputTokens: 900 };

/** Sends a request to a path of the world. */
export type Send = (path: string, body: string) => Promise<Response>;

export interface ModelRequest {
  readonly type: 'request';
  /** How many replies its history holds. The surplus prompt has no turn. */
  readonly turn: number | undefined;
  /** The tool calls whose results it holds. */
  readonly callIds: readonly string[];
  /** The number of its reply, unless it failed. */
  readonly reply: number | undefined;
  readonly billedUsd: number;
}

export type Happening =
  | ModelRequest
  | { readonly type: 'effect'; readonly service: Service }
  | { readonly type: 'approval' };

interface ChatMessage {
  readonly role: string;
  readonly tool_call_id?: string;
}

export class World {
  /** All that has happened, in order. */
  readonly log: Happening[] = [];
  readonly #model = scriptedModel((request) => this.#answer(request));

  readonly send: Send = async (path, body) => {
    const [, kind, service] = path.split('/') as [string, string, Service];
    if (kind === 'v1') return this.#model(`http://127.0.0.1${path}`, { method: 'POST', body });
    if (kind === 'effects') this.log.push({ type: 'effect', service });
    const count = countEffects(this.log, service);
    // The other tools of the turn get to start meanwhile.
    await setImmediate();
    return Response.json(count);
  };

  /** Each reply has a new number, so that it shows when one is asked for again. */
  #answer(request: ScriptedRequest): ScriptedStep {
    const messages = request.body.messages as readonly ChatMessage[];
    const prompt = JSON.stringify(messages.find(({ role }) => role === 'user'));
    const isSurplus = prompt.includes(SURPLUS.prompt);
    const turn = isSurplus ? undefined : messages.filter(({ role }) => role === 'assistant').length;
    const callIds = messages.flatMap((message) => message.tool_call_id ?? []);
    const status = this.#failureOf(turn, request.model);
    const reply = status ? undefined : requestsIn(this.log).length + 1;
    const usage = isSurplus ? { ...USAGE, outputTokens: SURPLUS.outputTokens } : USAGE;
    const billedUsd = status ? 0 : priceUsage(request.model ?? MODEL, usage);
    this.log.push({ type: 'request', turn, callIds, reply, billedUsd });

    if (status) return { status };
    if (turn === undefined) return { text: 'Sorry.', usage };
    const call = (name: ToolName) => ({ name, id: `${name}_${reply}`, arguments: ARGUMENTS });
    const toolCalls = TURNS[turn]?.map(call);
    if (toolCalls) return { toolCalls, usage };
    const results = request.toolResults.map((text, index) => summaryOf(text, callIds[index]));
    return { text: answerOf(reply, Number(/Ticket (\d+)/.exec(prompt)?.[1]), results), usage };
  }

  /** The first turn needs a retry. In the second, the model is down until its fallback has replied. */
  #failureOf(turn: number | undefined, model: string | undefined): number | undefined {
    const earlier = requestsIn(this.log).filter((request) => request.turn === turn);
    if (turn === 0 && earlier.length === 0) return 429;
    if (turn === 1 && model === MODEL && !earlier.some(({ reply }) => reply)) return 503;
    return undefined;
  }
}

export function receiptOf(tool: string): object {
  return { receipt: tool };
}

/** The tool's name for its exact receipt, with a question mark if its outcome is unknown. */
function summaryOf(result: string, callId = ''): string {
  const tool = toolOf(callId);
  if (result === JSON.stringify(receiptOf(tool))) return tool;
  return /outcome is unknown/i.test(result) ? `${tool}?` : `${tool}=${result}`;
}

export function toolOf(callId: string): string {
  return callId.replace(/_\d+$/, '');
}

export function answerOf(reply: number | undefined, ticket: number, results: string[]): string {
  return `Reply ${reply} on ticket ${ticket}: ${results.toSorted().join(' ')}`;
}

export function requestsIn(log: readonly Happening[]): ModelRequest[] {
  return log.filter((happening) => happening.type === 'request');
}

export function countEffects(log: readonly Happening[], service: string): number {
  return log.filter((each) => each.type === 'effect' && each.service === service).length;
}
