// What happens after a billed attempt: its hold is replaced by the best figure for what it cost.

import type { BilledOutcome, BilledRequest, ModelUsage } from '@agentrig/internal/model-billing';
import type { ModelOutcome, ModelRequest } from '@agentrig/internal/model-layer';
import type { CostMeter, MeteringOptions } from '../metering-options.js';
import type { Hold } from '../tracker/hold.js';
import { METERED_REPLY, tierForAnyTracker } from '../tracker/metered-calls.js';
import type { SettleOptions } from '../tracker/price-answer.js';
import { tokensIn } from '../tracker/responses.js';
import type { TrackerInternals } from '../tracker/tracker-internals.js';
import type { CallSize } from './call-size.js';
import { mayBeBilled } from './failed-calls.js';
import { largerCounts, priceableUsage } from './reported-usage.js';

/** What all the calls of one layer have in common. */
export interface Metering extends TrackerInternals {
  readonly tracker: CostMeter;
  readonly options: MeteringOptions;
}

interface MeteredAttempt {
  readonly request: Omit<BilledRequest, 'messages' | 'specs'> & Pick<ModelRequest, 'signal'>;
  readonly model: string | undefined;
  readonly size: CallSize;
  worstCase(): ModelUsage;
  readonly hold: Hold;
  /** Otherwise the prompt was not estimated, and the hold says nothing of what the call may cost. */
  readonly holdsWorstCase: boolean;
  /** It has no price, so it is counted only if its reply names a model that has one. */
  readonly isUnmetered: boolean;
}

/** One attempt's hold. Whichever of `answered`, `failed` and `unbilled` comes first ends it. */
export class Meter {
  readonly #metering: Metering;
  readonly #attempt: MeteredAttempt;
  #hasEnded = false;

  constructor(metering: Metering, attempt: MeteredAttempt) {
    this.#metering = metering;
    this.#attempt = attempt;
  }

  /** What `answered` will count, where the provider reported its usage. It does not end the hold. */
  readonly costOf = (outcome: BilledOutcome): number | undefined => {
    if (outcome.isQueued || outcome.isAlreadyCounted) return undefined;
    const usage = priceableUsage(outcome.usage);
    return usage && this.#attempt.hold.quote(usage, this.#settleOptions(outcome, usage));
  };

  /** The provider sent all or part of a reply. */
  answered(outcome: BilledOutcome & Pick<ModelOutcome, 'finishReason'>): void {
    if (this.#hasEnded) return;
    const { request } = this.#attempt;
    const { responses } = this.#metering;
    const { responseId, model, isQueued, finishReason } = outcome;
    if (model && !request.model) responses.remember(request.agentId, { model });
    // A run that is handed its tools' results goes on under its id, and reports one total.
    if (responseId !== undefined && responseId === request.previousResponseId) {
      responses.take(responseId)?.release();
    }
    if (outcome.isAlreadyCounted) this.unbilled();
    else if (isQueued && responseId !== undefined)
      this.#withoutPrompt().#keepHold(responseId, model);
    else if (isQueued) this.#countWholeHold();
    else this.#count(outcome, finishReason !== undefined);
    this.#hasEnded = true;
  }

  /** The attempt failed with nothing read. */
  failed(error: unknown): void {
    if (this.#hasEnded) return;
    const { request, hold } = this.#attempt;
    const bill = request.billOfFailure?.();
    if (bill) this.answered(bill);
    else if (request.signal?.aborted || this.mayBeBilled(error)) this.#countWholeHold();
    else hold.release();
    this.#hasEnded = true;
  }

  /** The request was never made, or was turned away. */
  unbilled(): void {
    this.#hasEnded = true;
    this.#attempt.hold.release();
  }

  mayBeBilled(error: unknown): boolean {
    return mayBeBilled(error, this.#metering.options.strict ?? false);
  }

  /** A queued response may keep its hold for a day, and thousands of them may be waiting. */
  #withoutPrompt(): Meter {
    const { request, size, worstCase } = this.#attempt;
    const { model, previousResponseId, storedContextId, unrecognizedEndpoint } = request;
    const usage = worstCase();
    return new Meter(this.#metering, {
      ...this.#attempt,
      request: { model, previousResponseId, storedContextId, unrecognizedEndpoint },
      size: size.withoutPrompt(),
      worstCase: () => usage,
    });
  }

  #keepHold(responseId: string, answering: string | undefined): void {
    const { responses, budgets, hasBudget } = this.#metering;
    const { model = answering, size, hold } = this.#attempt;
    const tokens = hasBudget ? size.bounds().inputTokens + size.maxOutputTokens : 0;
    responses.remember(responseId, { model, tokens });
    responses.keep(responseId, {
      heldUsd: hold.heldUsd,
      budgets,
      settle: (outcome) => this.#count(outcome, false),
      release: () => hold.release(),
      expire: () => {
        this.#countWholeHold();
        this.#warn('A queued response was not retrieved, and counts as its whole reservation.');
      },
    });
  }

  #count(outcome: BilledOutcome, isWhole: boolean): void {
    const { request, hold, isUnmetered } = this.#attempt;
    const reported = priceableUsage(outcome.usage);
    if (isUnmetered && this.costOf(outcome) === undefined) {
      hold.release();
    } else if (!reported && request.unrecognizedEndpoint) {
      this.#countWholeHold();
    } else {
      const usage = reported ?? this.#cautiousUsage(outcome, isWhole);
      hold.settle(usage, this.#settleOptions(outcome, reported, usage !== outcome.usage));
      this.#rememberContexts(outcome, usage);
    }
  }

  /** So that a later call which continues this one, or what this one continued, reserves for it. */
  #rememberContexts(outcome: BilledOutcome, usage: ModelUsage): void {
    const { responses } = this.#metering;
    const { request, model = outcome.model } = this.#attempt;
    const { previousResponseId, storedContextId } = request;
    const context = { model, tokens: tokensIn(usage) };
    responses.remember(outcome.responseId, context);
    responses.remember(storedContextId, context);
    if (outcome.usage && responses.contextOf(previousResponseId)?.tokens === undefined) {
      responses.remember(previousResponseId, { model, tokens: usage.inputTokens });
    }
  }

  #cautiousUsage({ output, partialUsage }: BilledOutcome, isWhole: boolean): ModelUsage {
    const { model, size, worstCase } = this.#attempt;
    if (isWhole && size.mayHideReasoning && !partialUsage?.outputTokens) {
      this.#warn(
        `${JSON.stringify(model)} reported no usage and may have used hidden reasoning, so all ` +
          'the reserved output was counted. For a stream, set stream_options.include_usage.',
      );
    }
    const usage = size.cautiousUsage(output, partialUsage);
    if (!this.#metering.options.strict) return usage;
    // A provider may go on with a reply that we no longer read.
    return largerCounts(usage, { ...worstCase(), ...(isWhole && { outputTokens: 0 }) });
  }

  #countWholeHold(): void {
    const { hold, holdsWorstCase, worstCase, isUnmetered } = this.#attempt;
    if (isUnmetered) hold.release();
    else if (holdsWorstCase) hold.settle(undefined);
    else hold.settle(undefined, METERED_REPLY.with({ worstCase: worstCase() }));
  }

  #settleOptions(
    outcome: BilledOutcome,
    reported: ModelUsage | undefined,
    estimated = false,
  ): SettleOptions {
    const { speed, region } = outcome;
    const tier = this.#metering.options.serviceTier ?? (outcome.serviceTier || undefined);
    const shares = reported && outcome.usageByModel;
    const usageByModel = shares?.flatMap((share) => {
      const usage = priceableUsage(share.usage);
      return usage ? { model: share.model || undefined, usage } : [];
    });
    return {
      model: outcome.model || undefined,
      estimated,
      serviceTier: tierForAnyTracker(tier),
      ...METERED_REPLY.with({
        modifiers: { serviceTier: tier, speed, region },
        usageByModel: usageByModel?.length ? usageByModel : undefined,
      }),
    };
  }

  /** An estimate matters enough for the console only where a budget depends on it. */
  #warn(message: string): void {
    if (this.#metering.hasBudget) this.#metering.warn(message);
  }
}
