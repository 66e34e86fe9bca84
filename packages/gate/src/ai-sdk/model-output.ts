import { toolResultText } from '@agentrig/tools';
import type { Tool } from 'ai';

type ToModelOutput = NonNullable<Tool['toModelOutput']>;

/**
 * What the model is shown of a result: what the SDK would show, unless it has to be told of a repeat
 * or a cut. Saying so here leaves the output that the application sees in the tool's own type.
 */
export function modelOutput(
  tool: Tool,
  wasRepeated: (input: unknown) => boolean,
  maxChars: number | undefined,
): ToModelOutput {
  return async (result) => {
    const shown = await (tool.toModelOutput?.(result) ?? byDefault(result.output));
    const repeated = wasRepeated(result.input) || undefined;
    if (shown.type !== 'text' && shown.type !== 'json') return shown;
    const isTooLong = maxChars !== undefined && JSON.stringify(shown.value).length > maxChars;
    if (!repeated && !isTooLong) return shown;
    const value = toolResultText({ success: true, data: shown.value, repeated }, maxChars);
    return { ...shown, type: 'text', value };
  };
}

function byDefault(output: unknown): ReturnType<ToModelOutput> {
  if (typeof output === 'string') return { type: 'text', value: output };
  return { type: 'json', value: JSON.parse(JSON.stringify(output) ?? 'null') };
}
