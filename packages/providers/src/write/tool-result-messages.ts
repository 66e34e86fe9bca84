import { mustBe } from '@agentrig/internal/arguments';
import { toolFormatOf } from '../formats/tool-format-of.js';
import type { Provider, ToolCallResult } from '../types.js';
import type { ToolResultOptions } from './options.js';
import type { ToolResultMessage } from './request-types.js';

/**
 * The messages that answer a turn's tool calls. Pass one result for every call, in the calls'
 * order, and append the messages straight after the turn. For Azure's Responses API, name
 * `'openai-responses'`, as `detectProvider` does.
 *
 * @example
 * history.push(...toolResultMessages('gemini', [{ id: call.id, name: call.name, content: '"ok"' }]));
 */
export function toolResultMessages<P extends Provider>(
  provider: P,
  results: readonly ToolCallResult[],
  options: ToolResultOptions = {},
): ToolResultMessage<P>[] {
  const format = toolFormatOf(provider);
  if (!Array.isArray(results)) throw mustBe('results', 'an array', results);
  for (const [index, result] of results.entries()) {
    for (const key of ['id', 'name', 'content']) {
      const value: unknown = result?.[key];
      if (typeof value !== 'string') throw mustBe(`results[${index}].${key}`, 'a string', value);
    }
  }
  return (results.length > 0 ? format.results(results, options) : []) as ToolResultMessage<P>[];
}
