import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import type { ToolSpecOptions } from './options.js';

/** A misspelt option would leave the schema unenforced, with nothing to show for it. */
export function checkOptions(owner: string, options: ToolSpecOptions, ...others: string[]): void {
  checkOptionNames(owner, options, ['strict', 'geminiDialect', ...others]);
  const { strict = false, geminiDialect = 'json-schema' } = options;
  if (typeof strict !== 'boolean') throw mustBe('strict', 'true or false', strict);
  if (geminiDialect !== 'json-schema' && geminiDialect !== 'openapi') {
    throw mustBe('geminiDialect', "'json-schema' or 'openapi'", geminiDialect);
  }
}
