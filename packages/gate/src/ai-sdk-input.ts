// The AI SDK parses a call's input before the gate is asked. A schema may make a value of it that
// cannot be compared, such as one with private fields, so the gate needs the input as it was sent.

import { isObject } from '@agentrig/internal/unknown-values';
import { requireAiSdk } from '@agentrig/providers/internal/ai-sdk';
import type { Schema, Tool } from 'ai';
import { copyPlainData } from './copy-plain-data.js';

type InputSchema = Tool['inputSchema'];

/** The part of a Standard JSON Schema that describes the parsed value. It throws unless that is JSON. */
interface Describing {
  readonly jsonSchema?: { output(options: { readonly target: string }): unknown };
}

const STANDARD = '~standard';

/** What the model sent, by the input that a tool's schema made of it. */
const sentByInput = /* @__PURE__ */ new WeakMap<object, unknown>();

export function sentAs(input: unknown): unknown {
  return isObject(input) ? sentByInput.get(input) : undefined;
}

/** The same schema if it gives only JSON. Otherwise one like it that remembers what each input was. */
export function rememberingInput(own: InputSchema): InputSchema {
  if (givesJson(own)) return own;
  const { asSchema, jsonSchema } = requireAiSdk();
  const described = asSchema(own);
  const check = described.validate?.bind(described);
  if (!check) return own;
  const remembering = jsonSchema(() => described.jsonSchema, {
    async validate(value) {
      const sent = copyPlainData(value);
      const result = await check(value);
      if (result.success && isObject(result.value)) sentByInput.set(result.value, sent);
      return result;
    },
  });
  return described === own ? remembering : standingInFor(own, remembering);
}

function givesJson(schema: InputSchema): boolean {
  const standard = (schema as { readonly [STANDARD]?: Describing } | undefined)?.[STANDARD];
  try {
    return standard?.jsonSchema?.output({ target: 'draft-07' }) !== undefined;
  } catch {
    return false;
  }
}

/**
 * To the SDK this is a lazy schema: a function without `~standard`, which gives `schema`. To the
 * application it has all the members of its own schema, such as `parse` and `shape`.
 */
function standingInFor(own: object, schema: Schema): () => Schema {
  return new Proxy(() => schema, {
    get: (_, key) => own[key as keyof typeof own],
    has: (_, key) => key !== STANDARD && key in own,
    getPrototypeOf: () => Object.getPrototypeOf(own),
  });
}
