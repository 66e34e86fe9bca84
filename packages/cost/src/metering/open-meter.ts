// What happens before a billed attempt: it is priced and reserved for, or reported, or refused.

import type { ModelUsage, RateModifiers } from '@agentrig/internal/model-billing';
import type { ModelRequest } from '@agentrig/internal/model-layer';
import { BudgetExceededError } from '../budget/budget-exceeded-error.js';
import type { CostMeter, MeteringOptions } from '../metering-options.js';
import { canonicalVendor } from '../pricing/spellings.js';
import type { Hold } from '../tracker/hold.js';
import { METERED_CALL, type Pass, tierForAnyTracker } from '../tracker/metered-calls.js';
import type { ReserveOptions } from '../tracker/reserve.js';
import { CallSize } from './call-size.js';
import { Meter, type Metering } from './meter.js';
import { promptCeiling } from './prompt-ceiling.js';
import type { PromptEstimator } from './prompt-estimator.js';
import { describeUnmetered, UnmeteredCallError } from './unmetered-call-error.js';

const UNNAMED_MODEL = '(unnamed model)';

export async function openMeter(
  metering: Metering,
  request: ModelRequest,
  estimate: PromptEstimator,
): Promise<Meter> {
  const { tracker, responses, options, hasBudget } = metering;
  const { signal, unrecognizedEndpoint } = request;
  const earlierId = request.previousResponseId ?? request.storedContextId;
  const earlier = responses.contextOf(earlierId);
  // A request that is not known to go to a model must name one itself.
  const override = unrecognizedEndpoint && !request.model ? undefined : options.model;
  const named =
    override ?? request.model ?? (responses.contextOf(request.agentId) ?? earlier)?.model;
  const model = named ?? UNNAMED_MODEL;
  const vendor = options.vendor ?? vendorToPrice(tracker, model, request.vendor);
  const price = tracker.findPrice(model, { vendor });
  const earlierTokens = earlierId === undefined ? 0 : earlier?.tokens;
  const size = new CallSize({ request, model, price, earlierTokens }, options, estimate);
  const passes = options.strict && hasBudget ? size.extraPasses(tracker, vendor) : [];
  const reserveOptions = reserveOptionsFor(request, vendor, passes, options);
  const worstCase = () => tracker.worstCaseUsage(model, size.bounds(), reserveOptions);

  async function reserveWorstCase(): Promise<Hold> {
    try {
      return await tracker.reserve(model, worstCase(), reserveOptions);
    } catch (error) {
      const refusal = BudgetExceededError.find(error);
      if (refusal && size.exceedsWindow) refusal.exceedsContextWindow = true;
      throw error;
    }
  }

  /** What to reserve in place of the worst case, where nothing depends on the size of the prompt. */
  function unestimated(): ModelUsage | undefined {
    if (!hasBudget) return { inputTokens: 0, outputTokens: size.maxOutputTokens };
    const window = price?.contextWindow;
    if (!window || options.estimator || options.mediaTokens || passes.length > 0) return undefined;
    const isNegligible = (usage: ModelUsage) => metering.isNegligible(model, usage, reserveOptions);
    // Most budgets are too small even for this, and then the prompt need not be measured.
    if (!isNegligible({ inputTokens: window, outputTokens: 0 })) return undefined;
    const ceiling = promptCeiling(request, window);
    const usage = ceiling && tracker.worstCaseUsage(model, size.bounds(ceiling), reserveOptions);
    return usage && isNegligible(usage) ? usage : undefined;
  }

  for (const tool of request.unmeteredTools ?? []) reportUnmeteredTool(metering, tool, named);
  // These went through 0.1.0 without a price, whereas a chat call under a budget never did.
  const endpoint = price ? undefined : (unrecognizedEndpoint ?? request.billedEndpoint);
  const substitute = unestimated();
  let hold: Hold;
  if (endpoint) hold = await admitUnmetered(metering, endpoint, named, reserveOptions);
  else if (substitute) hold = await tracker.reserve(model, substitute, reserveOptions);
  else hold = await reserveWorstCase();
  if (signal?.aborted) hold.release();
  signal?.throwIfAborted();
  if (price && earlierTokens === undefined) reportUnknownContext(metering, model);
  return new Meter(metering, {
    request,
    model: named,
    size,
    worstCase,
    hold,
    holdsWorstCase: !substitute,
    isUnmetered: endpoint !== undefined,
  });
}

async function admitUnmetered(
  { admit, report, warn, options, hasBudget }: Metering,
  endpoint: string,
  model: string | undefined,
  reserveOptions: ReserveOptions,
): Promise<Hold> {
  report({ type: 'cost.unmetered', endpoint, model, label: options.label });
  if (options.strict) throw new UnmeteredCallError(endpoint, model);
  const hold = await admit(model ?? UNNAMED_MODEL, reserveOptions);
  if (hasBudget) {
    const reason = describeUnmetered(withoutIds(endpoint), model);
    warn(`A request was sent that may exceed a budget. ${reason}`);
  }
  return hold;
}

function reportUnmeteredTool(
  { report, warn, options, hasBudget }: Metering,
  tool: string,
  model: string | undefined,
): void {
  const endpoint = `${tool} tool`;
  const reason = `The provider bills its ${endpoint} separately from the tokens. Count that fee with charge({ usd }).`;
  report({ type: 'cost.unmetered', endpoint, model, label: options.label });
  if (options.strict) throw new UnmeteredCallError(endpoint, model, reason);
  if (hasBudget) warn(`Part of a call's cost is missing from the budget. ${reason}`);
}

/** So that an endpoint is warned of once, whichever thread or job a request is about. */
function withoutIds(endpoint: string): string {
  return endpoint.replace(/(?<=\/)(?!v\d)[^/]*(\d|_[a-z]*[A-Z])[^/]*/g, '*');
}

function reportUnknownContext({ report, warn, options, hasBudget }: Metering, model: string): void {
  if (!hasBudget || options.strict) return;
  report({ type: 'cost.unknown_context', model, label: options.label });
  warn(
    'A call continues a response, conversation or cache of unknown size. Nothing is reserved for ' +
      'that context, so the call can exceed a budget. Set strict to reserve the whole context window.',
  );
}

function reserveOptionsFor(
  request: ModelRequest,
  vendor: string | undefined,
  passes: readonly Pass[],
  { label, strict = false, serviceTier: ownTier }: MeteringOptions,
): ReserveOptions {
  const { speed, region, signal, isNested = false } = request;
  const modifiers: RateModifiers = { serviceTier: ownTier ?? request.serviceTier, speed, region };
  const serviceTier = tierForAnyTracker(modifiers.serviceTier);
  const metered = METERED_CALL.with({ modifiers, strict, passes, isNested });
  return { vendor, serviceTier, label, signal, ...metered };
}

/** Other vendors use these two formats, so a client of either says little about who bills. */
const COMMON_FORMATS = ['openai', 'anthropic'];

function vendorToPrice(
  tracker: CostMeter,
  model: string,
  vendor: string | undefined,
): string | undefined {
  const isMisleading =
    vendor !== undefined &&
    COMMON_FORMATS.includes(canonicalVendor(vendor)) &&
    !tracker.findPrice(model, { vendor });
  return isMisleading ? undefined : vendor;
}
