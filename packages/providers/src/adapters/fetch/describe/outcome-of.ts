import type { ModelOutcome } from '@agentrig/internal/model-layer';
import { isRecord } from '@agentrig/internal/unknown-values';
import { asFields, asText, type Fields } from '../../../fields.js';
import { countsIn } from '../../../read/counts.js';
import { modelOf } from '../../../read/model-of.js';
import { readResponse } from '../../../read/read-response.js';
import type { WireFormat } from '../../../wire-format.js';

const GENERATED_TEXT =
  /^(text|content|thinking|reasoning(_content)?|refusal|arguments|input|args)$/;
const PARSED_ARGUMENTS = /^(arguments|input|args)$/;

/** What a response shows. The counts of a partial one are running totals, and would undercharge. */
export function outcomeOf(format: WireFormat, response: Fields, isWhole = true): ModelOutcome {
  const counts = asFields(countsIn(response));
  const reading = format.messages.isResponse(response)
    ? readResponse(format.name, response)
    : undefined;
  const usage = isWhole ? format.usage.read(counts) : undefined;
  const tier = response.service_tier ?? counts.service_tier ?? asFields(response.serviceTier).type;
  const { choices, content, output, candidates, message } = response;
  return {
    model: modelOf(response),
    serviceTier: asText(tier) || undefined,
    usage,
    finishReason: isWhole ? reading?.finishReason : undefined,
    output: usage ? '' : generatedText([choices, content, output, candidates, message], ''),
    calledTools: reading?.toolCalls.map(({ name }) => name) ?? [],
  };
}

/** The answer, the reasoning and the arguments, without the ids and signatures among them. */
function generatedText(value: unknown, key: string): string {
  if (typeof value === 'string') return GENERATED_TEXT.test(key) ? value : '';
  if (isRecord(value) && PARSED_ARGUMENTS.test(key)) return JSON.stringify(value);
  if (key === 'logprobs') return '';
  return Object.entries(value ?? {})
    .map(([name, inner]) => generatedText(inner, name))
    .join('');
}
