import type { ModelOutcome, ModelRequest, ModelUsage } from '@agentrig/internal/model-layer';
import { estimateTokens } from '../context/estimate-tokens.js';
import { mayBeBilled } from './may-be-billed.js';
import type { CostMeter, MeteringOptions } from './metering-options.js';
import { priceOptionsFor, serviceTierNamed } from './price-options-for.js';

const INPUT_MARGIN = 1.25;
const ASSUMED_OUTPUT_TOKENS = 4096;
const UNNAMED_MODEL = '(unnamed model)';

/** One attempt's hold. Whichever of these comes first ends it. */
export interface Meter {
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

  return {
    answered({ usage, output, ...answered }) {
      const estimate = (): ModelUsage => ({
        inputTokens,
        outputTokens: estimateTokens(output, options),
      });
      hold.settle(usage ? withinTotals(usage) : estimate(), {
        model: answered.model || undefined,
        serviceTier: options.serviceTier ?? serviceTierNamed(answered.serviceTier),
        estimated: !usage,
      });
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
