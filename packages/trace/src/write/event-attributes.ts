import { readProperty } from '@agentrig/internal/unknown-values';
import { memoize } from '../memoize.js';
import type { Fields } from './copy-attributes.js';

export const snakeCase = /* @__PURE__ */ memoize((key) =>
  key.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[a-z])(?=\d+[a-z]+[A-Z])/g, '_').toLowerCase(),
);

/** The fields of another package's event, spelled as a trace spells them: `costUsd` is `cost_usd`. */
export function eventAttributes(event: object): Fields {
  return Object.fromEntries(
    Object.keys(event)
      .filter((key) => key !== 'type')
      .map((key) => [snakeCase(key), readProperty(event, key)]),
  );
}
