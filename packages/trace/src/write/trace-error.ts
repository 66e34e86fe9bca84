import { causesOf } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { TracedError } from '../format.js';
import type { Redactor } from '../redact/redactor.js';

/** Takes named fields only, since SDK errors also carry the whole request. */
export function traceError(thrown: unknown, redactor: Redactor): TracedError {
  const read = (key: string): string | number | undefined => {
    const value = readProperty(thrown, key);
    if (typeof value === 'string') return redactor.text(value);
    return typeof value === 'number' ? value : undefined;
  };
  const innermost = causesOf(thrown).slice(1).at(-1);
  const code = read('code');
  const status = read('status') ?? read('statusCode');
  const stack = read('stack');
  return {
    name: String(read('name') ?? 'Error'),
    message: redactor.text(describeThrown(thrown)),
    ...(code !== undefined && { code }),
    ...(status !== undefined && { status }),
    ...(innermost !== undefined && { cause: redactor.text(describeThrown(innermost)) }),
    ...(typeof stack === 'string' && { stack }),
  };
}
