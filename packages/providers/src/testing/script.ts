import { checkOptionNames, invalidArgument, mustBe } from '@agentrig/internal/arguments';
import type { Provider } from '../formats/formats.js';
import type { Usage } from '../types.js';

/** The steps that answer each request in turn, or a function that picks one for each request. */
export type Script =
  | readonly ScriptedStep[]
  | ((request: ScriptedRequest) => ScriptedStep | PromiseLike<ScriptedStep>);

/** The answer to one request. A string is short for `{ text }`. */
export type ScriptedStep = string | ScriptedReply | ScriptedFailure;

/** A reply from the model, which is sent in the format of the request. */
export interface ScriptedReply {
  /** The answer. */
  text?: string | undefined;
  /** The model's reasoning. It is sent with a signature in the formats that have one. */
  reasoning?: string | undefined;
  /** The tool calls that the model makes. */
  toolCalls?: readonly ScriptedToolCall[] | undefined;
  /** With `'refusal'`, `text` is what the model says as it declines. Default: an ordinary stop. */
  finishReason?: 'length' | 'refusal' | undefined;
  /** The token counts, or `null` to report none. Default: one token for every four characters. */
  usage?: Usage | null | undefined;
  /** The model that answered. Default: the one that was asked. */
  model?: string | undefined;
  /** How long to wait before the response begins. Default: 0. */
  delayMs?: number | undefined;
  /** How the response breaks. Default: it does not. */
  fault?: ScriptedFault | undefined;
  /**
   * How many chunks of content, of up to eight characters each, a stream delivers before its fault.
   * Default: 0.
   */
  afterChunks?: number | undefined;
}

/**
 * - `'stall'`: nothing more arrives until the request is aborted.
 * - `'end-early'`: the body ends cleanly before its final event, or halfway through its JSON.
 * - `'disconnect'`: the connection is reset.
 * - `'error-event'`: a stream reports an overload under status 200; a whole response is a 503.
 * - `'cut-arguments'`: the output limit falls inside the arguments of the last tool call.
 */
export type ScriptedFault = 'stall' | 'end-early' | 'disconnect' | 'error-event' | 'cut-arguments';

/** A tool call for the model to make. */
export interface ScriptedToolCall {
  /** The name of the tool. */
  name: string;
  /**
   * The arguments. A string is sent unchanged in the formats that carry arguments as text, so it
   * can be broken JSON. Default: `{}`.
   */
  arguments?: object | string | undefined;
  /** The call's id. Default: a generated one. */
  id?: string | undefined;
}

/** An HTTP error, with a body in the provider's own shape. */
export interface ScriptedFailure {
  /** The HTTP status, from 400 to 599. */
  status: number;
  /** Response headers, such as `retry-after`. */
  headers?: Readonly<Record<string, string>> | undefined;
  /** The message in the error body. Default: one that fits `status`. */
  message?: string | undefined;
  /**
   * The provider's name for the error, such as `insufficient_quota`. Default: one that fits
   * `status`.
   */
  code?: string | undefined;
  /** Replaces the whole body. A string is sent as it is, anything else as JSON. */
  body?: unknown;
}

/** A request that the scripted model received. */
export interface ScriptedRequest {
  /** The request's position, counted from 0. */
  readonly index: number;
  /** The request's format. Azure uses OpenAI's two formats. */
  readonly provider: Exclude<Provider, 'azure'>;
  /** The model that was requested. */
  readonly model: string | undefined;
  /** Whether the request asked for a stream. */
  readonly stream: boolean;
  /** The request's URL. */
  readonly url: string;
  /** The request's headers. */
  readonly headers: Headers;
  /** The request's parsed JSON body. */
  readonly body: Readonly<Record<string, unknown>>;
  /** The text of every tool result in the request's history, oldest first. */
  readonly toolResults: readonly string[];
}

const FAULTS: readonly ScriptedFault[] = [
  'stall',
  'end-early',
  'disconnect',
  'error-event',
  'cut-arguments',
];
const FINISH_REASONS: readonly ScriptedReply['finishReason'][] = ['length', 'refusal'];
const FAILURE_KEYS: readonly (keyof ScriptedFailure)[] = [
  'status',
  'headers',
  'message',
  'code',
  'body',
];
const REPLY_KEYS: readonly (keyof ScriptedReply)[] = [
  'text',
  'reasoning',
  'toolCalls',
  'finishReason',
  'usage',
  'model',
  'delayMs',
  'fault',
  'afterChunks',
];

/** A misspelled fault would play as a healthy reply, and the test that relies on it would prove nothing. */
export function checkStep(step: ScriptedStep, index: number): ScriptedReply | ScriptedFailure {
  const name = `script[${index}]`;
  if (typeof step === 'string') return { text: step };
  if (typeof step !== 'object' || !step) throw mustBe(name, 'a string, a reply or a failure', step);
  if ('status' in step) checkFailure(name, step);
  else checkReply(name, step);
  return step;
}

function checkFailure(name: string, failure: ScriptedFailure): void {
  checkOptionNames(name, failure, FAILURE_KEYS);
  if (failure.status >= 400 && failure.status <= 599) return;
  throw mustBe(`${name}.status`, 'from 400 to 599', failure.status);
}

function checkReply(name: string, reply: ScriptedReply): void {
  checkOptionNames(name, reply, REPLY_KEYS);
  const { fault, finishReason, toolCalls = [], usage } = reply;
  checkOneOf(`${name}.fault`, fault, FAULTS);
  checkOneOf(`${name}.finishReason`, finishReason, FINISH_REASONS);
  if (fault === 'cut-arguments' && toolCalls.length === 0) {
    throw invalidArgument(`${name} has no tool call whose arguments could be cut.`);
  }
  for (const [position, call] of toolCalls.entries()) {
    const path = `${name}.toolCalls[${position}]`;
    checkOptionNames(path, call, ['name', 'arguments', 'id']);
    if (typeof call.name !== 'string') throw mustBe(`${path}.name`, 'a string', call.name);
  }
  for (const key of ['inputTokens', 'outputTokens'] as const) {
    if (usage && typeof usage[key] !== 'number') {
      throw mustBe(`${name}.usage.${key}`, 'a number', usage[key]);
    }
  }
}

function checkOneOf(name: string, value: unknown, allowed: readonly unknown[]): void {
  if (value === undefined || allowed.includes(value)) return;
  throw mustBe(name, `one of ${allowed.join(', ')}`, value);
}
