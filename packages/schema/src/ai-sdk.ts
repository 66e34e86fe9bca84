import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { middlewareForRepair, requireAiSdk } from '@agentrig/providers/internal/ai-sdk';
import type { LanguageModelMiddleware } from 'ai';
import { REPAIR_OPTIONS } from './option-names.js';
import { modelRepair, type RepairOptions } from './structured/model-repair.js';

/** Options of `repairMiddleware`. Those that `structuredCall` has too mean the same here. */
export interface ModelRepairOptions extends RepairOptions {
  /**
   * A streamed object passes as it grows, and is closed only once it is valid: a repair writes its
   * members again. With `false` the text is the model's own, and the SDK checks it. Default: `true`.
   */
  readonly repairStreams?: boolean | undefined;
}

/**
 * Repairs the answer to an `Output.object`, `array`, `choice` or `json` locally, or else sends it
 * back to the model with every violation. Tools do not run again. Tool arguments with one reading
 * are repaired. A call that may be cut off fails with a message to the model.
 *
 * @example
 * const model = wrapLanguageModel({ model: openai('gpt-4o-mini'), middleware: repairMiddleware() });
 * const { output } = await generateText({ model, prompt, output: Output.object({ schema }) });
 */
export function repairMiddleware(options: ModelRepairOptions = {}): LanguageModelMiddleware {
  requireAiSdk();
  checkOptionNames('repairMiddleware', options, [
    ...REPAIR_OPTIONS,
    'safeHostedTools',
    'repairStreams',
  ]);
  const { repairStreams = true, ...shared } = options;
  if (typeof repairStreams !== 'boolean') {
    throw mustBe('repairStreams', 'true or false', repairStreams);
  }
  return middlewareForRepair(modelRepair('repairMiddleware', shared), repairStreams);
}
