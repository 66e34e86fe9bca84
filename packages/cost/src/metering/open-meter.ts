import type {
  ModelOutcome,
  ModelPricer,
  ModelRequest,
  ModelUsage,
} from '@agentrig/internal/model-layer';
import { estimateTokens } from '../context/estimate-tokens.js';
import type { SettleOptions } from '../tracker/price-answer.js';
import { mayBeBilled } from './may-be-billed.js';
import type { CostMeter, MeteringOptions } from './metering-options.js';
import { priceOptionsFor, serviceTierNamed } from './price-options-for.js';

const INPUT_MARGIN = 1.25;
const ASSUMED_OUTPUT_TOKENS = 4096;
const UNNAMED_MODEL = '(unnamed model)';

/** One attempt's hold. Whichever of these comes first ends it. */
export interface Meter {
  /** What `answered` will count, where the provider reported its usage. This one ends nothing. */
  readonly costOf: ModelPricer;
  /** The provider sent all or part of a reply. */
  answered(outcome: ModelOutcome): void;
  /** The attempt failed with nothing read. */
  failed(error: unknown): void;
}

export async function openMeter(
  tracker: CostMeter,
  request: ModelRequest,
  options: MeteringOptions,
): Promise<Meter> {
  const {
    label,
    inputMargin = INPUT_MARGIN,
    assumedOutputTokens = ASSUMED_OUTPUT_TOKENS,
  } = options;
  const { signal, maxOutputTokens = assumedOutputTokens } = request;
  const model = options.model ?? request.model ?? UNNAMED_MODEL;
  const priceOptions = priceOptionsFor(tracker, model, request, options);
  const inputTokens = estimateTokens([...request.messages, ...request.specs], options);
  const bounds = { inputTokens: inputTokens * inputMargin, maxOutputTokens };
  const worstCase = tracker.worstCaseUsage(model, bounds, priceOptions);
  const hold = await tracker.reserve(model, worstCase, { ...priceOptions, label, signal });
  if (signal?.aborted) hold.release();
  signal?.throwIfAborted();

  const answeredBy = (outcome: ModelOutcome): SettleOptions => ({
    model: outcome.model || undefined,
    serviceTier: options.serviceTier ?? serviceTierNamed(outcome.serviceTier),
  });

  return {
    costOf: (outcome) =>
      outcome.usage && hold.quote(withinTotals(outcome.usage), answeredBy(outcome)),
    answered(outcome) {
      const usage = outcome.usage ?? {
        inputTokens,
        outputTokens: estimateTokens(outcome.output, options),
      };
      hold.settle(withinTotals(usage), { ...answeredBy(outcome), estimated: !outcome.usage });
    },
    failed(error) {
      if (signal?.aborted || mayBeBilled(error)) hold.settle(undefined);
      else hold.release();
    },
  };
}

/** Providers' counts do not always add up, and a paid reply must not be lost to that. */
function withinTotals(usage: ModelUsage): ModelUsage {
  const { inputTokens, outputTokens } = usage;
  const cacheReadTokens = Math.min(usage.cacheReadTokens ?? 0, inputTokens);
  const cacheWriteTokens = Math.min(usage.cacheWriteTokens ?? 0, inputTokens - cacheReadTokens);
  const cacheWrite1hTokens = Math.min(usage.cacheWrite1hTokens ?? 0, cacheWriteTokens);
  return { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, cacheWrite1hTokens };
}
