// Draws the samples of a `structuredCall`, and picks one of the valid values.

import { mustBe } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import { isControlFlow, isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { sameJson } from '../json/json-value.js';
import {
  type Conversation,
  type Judging,
  judgeReply,
  type RejectedSample,
  type ReplyText,
  type ValidSample,
} from './review-reply.js';
import { StructuredOutputError, toAttempt } from './structured-output-error.js';
import type { CallModel, ModelReply, StructuredAttempt, StructuredCallOptions } from './types.js';

/** What the samples of one call share. */
interface Sampling<Message> extends Judging<Message> {
  readonly callModel: CallModel<Message>;
  readonly signal: AbortSignal;
}

/** The outcomes of requests made together, in the order in which they were started. */
interface Round<Message> {
  readonly valid: ValidSample[];
  readonly rejected: RejectedSample<Message>[];
  /** What the model calls threw. */
  readonly thrown: unknown[];
}

/** Samples go in rounds, so that no request is paid for once there is a valid value. */
export async function sampleUntilValid<Message>(
  sampling: Sampling<Message>,
  messages: readonly Message[],
): Promise<{ valid: ValidSample[]; requests: number }> {
  const { maxAttempts = 3, bestOf = 1, pick } = sampling.options;
  const failures: StructuredAttempt[] = [];
  let open: Conversation<Message>[] = Array.from({ length: bestOf }, (_, index) => ({
    sample: index + 1,
    messages,
  }));
  let requests = 0;
  for (let attempt = 1; ; attempt++) {
    requests += open.length;
    const draws = open.map((conversation) => drawSample(sampling, conversation, attempt));
    const { valid, rejected, thrown } = await gather(draws, pick === 'first-valid');
    if (valid.length > 0) return { valid, requests };
    const last = rejected.at(-1);
    if (!last || thrown.length > 0) throw thrown[0];
    failures.push(...rejected.map(({ text, error }) => toAttempt(text, error)));
    open = rejected.filter(({ error }) => error.reason !== 'refused').map(({ next }) => next);
    if (attempt === maxAttempts || open.length === 0) {
      throw new StructuredOutputError(failures, last.error);
    }
  }
}

async function drawSample<Message>(
  sampling: Sampling<Message>,
  conversation: Conversation<Message>,
  attempt: number,
): Promise<ValidSample | RejectedSample<Message>> {
  const { callModel, signal } = sampling;
  signal.throwIfAborted();
  const reply = await callModel([...conversation.messages], { signal });
  return judgeReply(textOf(reply), sampling, conversation, attempt);
}

function textOf(reply: ModelReply): ReplyText {
  if (reply == null || typeof reply === 'string') return { text: reply ?? '' };
  if (isRecord(reply) && 'text' in reply && typeof (reply.text ?? '') === 'string') {
    return { text: reply.text ?? '', finishReason: reply.finishReason };
  }
  throw mustBe("callModel's result", "the reply's text or { text, finishReason }", reply);
}

/** Waits for all the draws, or for the first valid one. One that throws does not fail the others. */
function gather<Message>(
  draws: readonly Promise<ValidSample | RejectedSample<Message>>[],
  stopsAtFirst: boolean,
): Promise<Round<Message>> {
  return new Promise((resolve, reject) => {
    const { valid, rejected, thrown }: Round<Message> = { valid: [], rejected: [], thrown: [] };
    // `flat` closes the gaps that the other outcomes leave.
    const finish = (): void => resolve({ valid: valid.flat(), rejected: rejected.flat(), thrown });
    const settled = draws.map(async (draw, index) => {
      try {
        const outcome = await draw;
        if (outcome.success) valid[index] = outcome;
        else rejected[index] = outcome;
        if (outcome.success && stopsAtFirst) finish();
      } catch (error) {
        if (endsTheCall(error)) reject(error);
        thrown.push(error);
      }
    });
    Promise.all(settled).then(finish, reject);
  });
}

function endsTheCall(error: unknown): boolean {
  return (
    isControlFlow(error) ||
    readProperty(error, 'name') === 'AbortError' ||
    readProperty(error, 'code') === 'AGENTRIG_INVALID_ARGUMENT'
  );
}

/** The value with the highest score, or else the most votes. A tie goes to the earliest. */
export async function pickValue(
  valid: readonly ValidSample[],
  { bestOf = 1, score, onEvent }: StructuredCallOptions,
): Promise<unknown> {
  const ranking = valid.map(async ({ value, input }) => {
    const votes = valid.filter((other) => sameJson(other.input, input)).length;
    const merit = score ? await score(value) : votes;
    if (typeof merit !== 'number' || Number.isNaN(merit)) {
      throw mustBe("score's result", 'a number', merit);
    }
    return { value, votes, merit };
  });
  const ranked = await Promise.all(ranking);
  const { value, votes } = ranked.reduce((best, next) => (next.merit > best.merit ? next : best));
  if (bestOf > 1)
    emit(onEvent, { type: 'schema.picked', samples: bestOf, valid: valid.length, votes });
  return value;
}
