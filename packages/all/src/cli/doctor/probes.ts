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
/** A service tier or an hour of the day moves a bill by less than this, and a wrong unit by more. */
const PRICE_TOLERANCE = 3;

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
  const advice = finishReason === 'length' ? ' Choose a --model that reasons less.' : '';
  return `The finish reason ${quote(rawFinishReason, target)} was taken for ${finishReason}, not ${expected}.${advice}`;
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

function costFault({ answer, charge, price }: Exchange, target: Target): string | undefined {
  if (charge?.costUsd === undefined) return 'No cost was counted.';
  if (charge.estimated) {
    return `The cost is an estimate, since ${quote(charge.model, target)} has no exact price for this usage. Give --price.`;
  }
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0 } = answer?.reading.usage ?? {};
  if (charge.inputTokens !== inputTokens || charge.outputTokens !== outputTokens) {
    return 'The budget was charged for other counts than the reply has.';
  }
  // Only the rig knows which vendor an address stands for, and so its rates.
  if (!price) return undefined;
  const { input, output, cacheRead = input } = price;
  const listedUsd =
    ((inputTokens - cacheReadTokens) * input +
      cacheReadTokens * cacheRead +
      outputTokens * output) /
    1e6;
  const isNear =
    charge.costUsd <= listedUsd * PRICE_TOLERANCE && listedUsd <= charge.costUsd * PRICE_TOLERANCE;
  return isNear ? undefined : `At the listed rates, these tokens cost ${formatUsd(listedUsd)}.`;
}

function judgeRejection({ answer, error, attempts, costUsd }: Exchange, target: Target): Judgment {
  if (answer) return { summary: 'A request without messages was answered, and not rejected.' };
  const rejection = ProviderReportedError.find(error);
  if (!rejection?.status) return { summary: diagnose(error, target) };
  const { kind, retryable } = classifyError(rejection);
  const isAboutRequest = [400, 422].includes(rejection.status) && kind === 'invalid_request';
  const isFinal = !retryable && attempts === 1;
  return {
    summary: describeRejection(rejection, target),
    faults: {
      read: hasReason(rejection) ? undefined : "The provider's reason was not found in the reply.",
      priced:
        costUsd === 0 ? undefined : `It should be free, but counted as ${formatUsd(costUsd)}.`,
      classified:
        isAboutRequest && isFinal
          ? undefined
          : `It should be a final invalid_request with status 400 or 422, sent once. It was sent ${attempts === 1 ? 'once' : 'twice'}.`,
    },
  };
}

function hasReason({ cause }: ProviderReportedError): boolean {
  return ['message', 'error', 'detail'].some((field) => readProperty(cause, field));
}
