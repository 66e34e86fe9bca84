// Mastra parses a call's input before the gate is asked. A schema may make a value of it that cannot
// be compared, such as one with private fields, so the gate needs the input as it was sent.

import { isObject, isPromiseLike, readProperty } from '@agentrig/internal/unknown-values';
import { copyPlainData } from '../copy-plain-data.js';

const STANDARD = '~standard';

interface StandardSchema {
  readonly [STANDARD]?: { validate(value: unknown): unknown };
}

/** What the model sent, by the input that a tool's schema made of it. */
const sentByInput = /* @__PURE__ */ new WeakMap<object, unknown>();

export function sentAs(input: unknown): unknown {
  return isObject(input) ? sentByInput.get(input) : undefined;
}

/** A Standard Schema that also remembers what each input was. Any other is given back. */
export function rememberingStandardInput(own: unknown): unknown {
  const standard = (own as StandardSchema | undefined)?.[STANDARD];
  if (!standard || typeof own !== 'object') return own;
  function validate(value: unknown): unknown {
    const sent = copyPlainData(value);
    function remember(result: unknown): unknown {
      const parsed = readProperty(result, 'value');
      if (isObject(parsed)) sentByInput.set(parsed, sent);
      return result;
    }
    const result = standard?.validate(value);
    return isPromiseLike(result) ? result.then(remember) : remember(result);
  }
  return Object.create(own, { [STANDARD]: { value: { ...standard, validate }, enumerable: true } });
}
