import { isWhole } from '@agentrig/internal/ai-sdk/parts';
import type { Finish, Params } from '@agentrig/internal/ai-sdk/types';
import { structuredCall } from '../structured/structured-call.js';
import type { StructuredCallOptions } from '../structured/types.js';
import type { Schema } from '../validation/types.js';
import { validatorFor } from '../validation/validator-for.js';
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
  const { tools, abortSignal: signal } = params;
  const schema = schemaOf(params, rules);
  // The tools stay on offer, for the prompt cache and for providers that check the history by them.
  const toolChoice = tools?.length ? ({ type: 'none' } as const) : params.toolChoice;
  let { ending } = first;
  const { value, attempts } = await structuredCall<Message, Schema>(
    async (prompt) => {
      const isFirst = prompt.length === params.prompt.length;
      const draft = isFirst ? first : await askAgain({ ...params, prompt, toolChoice });
      if (!isFirst) ending = { ...draft.ending, usage: addUsage(ending.usage, draft.ending.usage) };
      return {
        text: draft.text,
        finishReason: isWhole(ending) ? ending.finishReason.unified : 'error',
      };
    },
    params.prompt,
    schema,
    {
      ...rules,
      signal,
      messageFormat: (role, text) => ({ role, content: [{ type: 'text', text }] }),
    },
  );
  const text = JSON.stringify(value);
  return attempts === 1 && readsAs(first.text, text) ? first : { text, ending };
}

/** The SDK takes JSON Schemas that we cannot compile, and a call that worked must go on working. */
function schemaOf({ responseFormat }: Params, rules: RepairRules): Schema {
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
