import { readProperty } from '@agentrig/internal/unknown-values';

/** The code of an error from any agentrig package, in any installed version. */
export function ownCode(error: unknown): string | undefined {
  const code = readProperty(error, 'code');
  return typeof code === 'string' && code.startsWith('AGENTRIG_') ? code : undefined;
}

/** Marked as not retryable only because the retrying has been done already. */
export function isExhaustion(code: string): boolean {
  return /^AGENTRIG_(RETRY|FALLBACK)_EXHAUSTED$/.test(code);
}
