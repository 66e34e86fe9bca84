import { readProperty } from '@agentrig/internal/unknown-values';
import type { ErrorFacts } from './error-rule.js';
import { type ErrorFields, readFields } from './read-fields.js';

export interface Evidence extends ErrorFacts {
  readonly parts: readonly unknown[];
}

/** Links and quoted names hold words such as "billing" and "rate-limits" that mean nothing. */
const NOISE = /https?:\/\/[^\s"]+|\B['`][\w.[\]-]+['`]\B/g;
const MAX_TEXT_LENGTH = 8000;

/** Joins what an error and its causes say. Where they disagree, the outer one wins. */
export function readFacts(causes: readonly unknown[]): Evidence {
  const layers: ErrorFields[] = [];
  let status: number | undefined;
  for (const cause of causes) {
    const layer = readFields(cause);
    status ??= layer.statuses[0];
    if ((layer.statuses[0] ?? status) !== status) break;
    layers.push(layer);
    // A client's timeout wraps the abort that enforced it, and an abort may wrap a timeout.
    if (layer.classNames.some((name) => /(Abort|Timeout)Error/.test(name))) break;
  }
  const parts = layers.flatMap((layer) => layer.parts);
  // Bedrock names its exception in a header, which only its own client turns into a class.
  const exception = readHeader({ parts }, 'x-amzn-errortype') ?? [];
  const lines = layers.flatMap(({ messages, codes }) => [...messages, ...codes]);
  return {
    status,
    codes: layers.flatMap(({ codes, classNames }) => [...codes, ...classNames]).concat(exception),
    text: lines.join('\n').slice(0, MAX_TEXT_LENGTH).replace(NOISE, ''),
    parts,
  };
}

/** A response header, from a `Headers` or from a plain object in any letter case. */
export function readHeader({ parts }: Pick<Evidence, 'parts'>, name: string): string | undefined {
  for (const part of parts) {
    try {
      const headers = Object(
        readProperty(part, 'headers') ?? readProperty(part, 'responseHeaders'),
      );
      const value =
        headers.get?.(name) ??
        Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
      if (value != null) return String(value);
    } catch {
      // Whatever this is, it holds no headers.
    }
  }
  return undefined;
}
