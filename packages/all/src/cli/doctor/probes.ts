// What the live check asks, and what must come of it.

import { isDeepStrictEqual } from 'node:util';
import { formatUsd } from '@agentrig/internal/format-usd';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  type FinishReason,
  ProviderReportedError,
  type ResponseReading,
} from '@agentrig/providers';
import { classifyError } from '@agentrig/retry';
import { oneLine } from '../text.js';
import { describeRejection, diagnose, quote } from './diagnose.js';
import type { Answer, Exchange } from './exchange.js';
import { MAX_OUTPUT_TOKENS, type Question } from './requests.js';
import type { Target } from './targets.js';

export const ASPECTS = ['read', 'priced', 'classified'] as const;
export type Aspect = (typeof ASPECTS)[number];

export interface Judgment {
  /** What is wrong in each aspect, if anything. Absent if there was nothing to judge. */
  readonly faults?: Readonly<Record<Aspect, string | undefined>>;
  /** What happened, whether or not it was right. */
  readonly summary: string;
  /** There was nothing to judge, and that is no failure of this check. */
  readonly skipped?: true;
}

export interface Probe {
  readonly name: string;
  readonly question: Question;
  judge(exchange: Exchange, target: Target): Judgment;
}

/** Long enough to be streamed in several pieces. */
const WORD = 'marmalade';
const ASK_FOR_WORD = `Reply with only this word: ${WORD}`;
const CALL = { name: 'book_room', arguments: { city: 'Oslo', nights: 3 } };
/** A request can get these whatever it holds, so they show nothing about an invalid one. */
const UNRELATED_KINDS = new Set(['rate_limit', 'overloaded', 'quota']);
/** Local servers send a 500 when the model's chat template refuses the messages. */
const REJECTION_STATUSES = new Set([400, 422, 500]);

export const PROBES: readonly Probe[] = [
  { name: 'call', question: { prompts: [ASK_FOR_WORD] }, judge: expecting('stop', wordFault) },
  {
    name: 'stream',
    question: { prompts: [ASK_FOR_WORD], stream: true },
    judge: expecting('stop', wordFault),
  },
  {
    name: 'tool',
    question: {
      prompts: ['Call book_room once, with the city "Oslo" and 3 nights. Ask no questions.'],
      tool: {
        name: CALL.name,
        description: 'Books a hotel room.',
        schema: {
          type: 'object',
          properties: { city: { type: 'string' }, nights: { type: 'integer' } },
          required: ['city', 'nights'],
        },
      },
    },
    judge: expecting('tool_calls', callFault),
  },
  { name: 'rejection', question: { prompts: [] }, judge: judgeRejection },
];

function expecting(
  finishReason: FinishReason,
  readFault: (reading: ResponseReading, target: Target) => string | undefined,
): Probe['judge'] {
  return (exchange, target) => {
    const { answer, error, attempts, costUsd } = exchange;
    if (!answer) return { summary: diagnose(error, target) };
    const { reading } = answer;
    if (reading.finishReason === 'length') {
      return {
        summary: `The answer was cut off, with a limit of ${MAX_OUTPUT_TOKENS} output tokens. Choose a --model that reasons less.`,
      };
    }
    const { inputTokens, outputTokens } = reading.usage ?? {};
    const tokens = reading.usage ? `${inputTokens} input and ${outputTokens} output tokens` : 'It';
    return {
      summary: `${tokens} counted as ${formatUsd(costUsd)}${attempts > 1 ? ', with an attempt that failed' : ''}.`,
      faults: {
        read: readFault(reading, target),
        priced: usageFault(answer) ?? costFault(exchange, target),
        classified: finishFault(reading, finishReason, target),
      },
    };
  };
}

function wordFault({ text }: ResponseReading, target: Target): string | undefined {
  if (text.replace(/^\W+|\W+$/g, '').toLowerCase() === WORD) return undefined;
  return `The answer should be "${WORD}", but was read as ${quote(text, target)}.`;
}

function callFault({ toolCalls }: ResponseReading, target: Target): string | undefined {
  const calls = toolCalls.map(({ id: _id, ...call }) => call);
  if (isDeepStrictEqual(calls, [CALL])) return undefined;
  const found = calls.length > 0 ? quote(oneLine(calls), target) : 'none';
  return `The one tool call should be ${oneLine(CALL)}, but ${found} was read.`;
}

function finishFault(
  { finishReason, rawFinishReason = '' }: ResponseReading,
  expected: FinishReason,
  target: Target,
): string | undefined {
  if (finishReason === expected) return undefined;
  return `The finish reason ${quote(rawFinishReason, target)} was taken for ${finishReason}, not ${expected}.`;
}

function usageFault({ reading: { usage }, totalTokens }: Answer): string | undefined {
  if (!usage?.inputTokens || !usage.outputTokens) return 'No token counts were found in the reply.';
  if (typeof totalTokens === 'number' && totalTokens !== usage.inputTokens + usage.outputTokens) {
    return `The counts do not add up to the provider's total of ${totalTokens}.`;
  }
  return usage.outputTokens > MAX_OUTPUT_TOKENS
    ? `The output passed its limit of ${MAX_OUTPUT_TOKENS} tokens, which a budget relies on.`
    : undefined;
}

function costFault({ answer, charge }: Exchange, target: Target): string | undefined {
  if (charge?.costUsd === undefined) return 'No cost was counted.';
  if (charge.estimated) {
    return `The cost is an estimate, since ${quote(charge.model, target)} has no exact price for this usage. Give --model and --price.`;
  }
  const { inputTokens, outputTokens } = answer?.reading.usage ?? {};
  return charge.inputTokens === inputTokens && charge.outputTokens === outputTokens
    ? undefined
    : 'The budget was charged for other counts than the reply has.';
}

function judgeRejection({ answer, error, costUsd }: Exchange, target: Target): Judgment {
  // Some servers, such as llama.cpp, accept an empty list of messages.
  if (answer) {
    return { summary: 'A request without messages was answered, and not rejected.', skipped: true };
  }
  const rejection = ProviderReportedError.find(error);
  if (!rejection?.status) return { summary: diagnose(error, target) };
  const { kind, retryable } = classifyError(rejection);
  if (UNRELATED_KINDS.has(kind)) return { summary: diagnose(error, target) };
  const isAboutRequest = REJECTION_STATUSES.has(rejection.status) && kind === 'invalid_request';
  return {
    summary: describeRejection(rejection, target),
    faults: {
      read: hasReason(rejection) ? undefined : "The provider's reason was not found in the reply.",
      priced:
        costUsd === 0 ? undefined : `It should be free, but counted as ${formatUsd(costUsd)}.`,
      classified:
        isAboutRequest && !retryable
          ? undefined
          : 'It should be a final invalid_request, with status 400, 422 or 500.',
    },
  };
}

function hasReason({ cause }: ProviderReportedError): boolean {
  return ['message', 'error', 'detail'].some((field) => readProperty(cause, field));
}
