import { isWhole } from '@agentrig/internal/ai-sdk/parts';
import type { Finish, Params } from '@agentrig/internal/ai-sdk/types';
import { sampleUntilValid } from '../structured/sample-until-valid.js';
import type { ModelReply, StructuredCallOptions } from '../structured/types.js';
import type { Schema } from '../validation/types.js';
import { validatorFor } from '../validation/validate.js';
import { addUsage } from './add-usage.js';

export type RepairRules = Pick<
  StructuredCallOptions,
  'maxAttempts' | 'repair' | 'align' | 'draft' | 'formats' | 'onEvent'
>;

/** One reply's try at the answer. */
export interface Draft<Ending extends Finish> {
  readonly text: string;
  readonly ending: Ending;
}

type Message = Params['prompt'][number];

/**
 * The valid answer as exact JSON, and the ending of the reply that gave it with the usage of all.
 * It is `first` itself if that needs no repair. The rejected replies stay out of the run's history.
 */
export async function repairAnswer<Ending extends Finish>(
  first: Draft<Ending>,
  askAgain: (params: Params) => Promise<Draft<Ending>>,
  params: Params,
  rules: RepairRules,
): Promise<Draft<Ending>> {
  // The tools stay on offer, for the prompt cache and for providers that check the history by them.
  const toolChoice = params.tools?.length ? ({ type: 'none' } as const) : params.toolChoice;
  let { ending } = first;
  async function callModel(prompt: Message[]): Promise<ModelReply> {
    const isFirst = prompt.length === params.prompt.length;
    const draft = isFirst ? first : await askAgain({ ...params, prompt, toolChoice });
    if (!isFirst) ending = { ...draft.ending, usage: addUsage(ending.usage, draft.ending.usage) };
    return {
      text: draft.text,
      finishReason: isWhole(ending) ? ending.finishReason.unified : 'error',
    };
  }
  const signal = params.abortSignal ?? new AbortController().signal;
  const sampling = { callModel, schema: schemaOf(params, rules), options: rules, signal, write };
  const { valid, requests } = await sampleUntilValid(sampling, params.prompt);
  // The schema's input and not its output, since the SDK applies the transforms next.
  const text = JSON.stringify(valid[0]?.input);
  return requests === 1 && readsAs(first.text, text) ? first : { text, ending };
}

function write(role: 'assistant' | 'user', text: string): Message {
  return { role, content: [{ type: 'text', text }] };
}

/**
 * The JSON Schema that Zod gives is a Standard Schema too, so its refinements are checked as well.
 * The SDK also takes schemas that we cannot compile, and a call that worked must go on working.
 */
export function schemaOf({ responseFormat }: Params, rules: RepairRules): Schema {
  const schema = (responseFormat?.type === 'json' && responseFormat.schema) || true;
  try {
    validatorFor(schema, rules);
    return schema;
  } catch {
    return true;
  }
}

function readsAs(text: string, json: string): boolean {
  try {
    return JSON.stringify(JSON.parse(text)) === json;
  } catch {
    return false;
  }
}
