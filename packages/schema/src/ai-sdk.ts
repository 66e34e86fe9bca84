import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { middlewareForRepair, requireAiSdk } from '@agentrig/providers/internal/ai-sdk';
import type { LanguageModelMiddleware } from 'ai';
import { REPAIR_OPTIONS } from './option-names.js';
import { modelRepair, type RepairOptions } from './structured/model-repair.js';

/**
 * Options of `repairMiddleware`. Those that it shares with `structuredCall` have the same meaning.
 */
export interface ModelRepairOptions extends RepairOptions {
  /**
   * Whether to repair streamed output. The object still streams as it grows, but its closing brace
   * waits until it is valid, and a repair sends its properties again. With `false`, the model's
   * text passes unchanged and the SDK validates it. Default: `true`.
   */
  readonly repairStreams?: boolean | undefined;
}

/**
 * Repairs the answer to an `Output.object`, `array`, `choice` or `json`. If local repair fails, it
 * shows the model every violation and asks again, without running tools again.
 *
 * It also repairs the syntax of tool arguments when their meaning is certain. A tool call that may
 * be cut off does not run, and the model is told why.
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
