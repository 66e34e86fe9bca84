import { findInCauses } from '@agentrig/internal/causes';
import type { PriceOptions } from './model-price.js';

interface Details extends PriceOptions {
  /** Listed models with a similar name. */
  readonly nearNames?: readonly string[];
  /** Set when the model is listed, but not in this service tier. */
  readonly lacksTier?: boolean;
}

/** Thrown when a call has no known price, which is never taken to be zero. */
export class UnknownModelError extends Error {
  override readonly name = 'UnknownModelError';
  readonly code = 'AGENTRIG_UNKNOWN_MODEL';
  readonly retryable = false;
  /** The id as it was given. */
  readonly model: string;
  /** The vendor as it was given, if any. */
  readonly vendor: string | undefined;
  /** Listed models with a similar name, closest first. */
  readonly nearNames: readonly string[];

  constructor(model: string, details: Details = {}) {
    const { vendor, serviceTier, nearNames = [], lacksTier } = details;
    const subject = `${quote(model)}${vendor === undefined ? '' : ` at ${quote(vendor)}`}`;
    const hint = nearNames.length > 0 ? ` Did you mean ${nearNames.map(quote).join(', ')}?` : '';
    super(
      `No ${lacksTier ? `${serviceTier} ` : ''}price is known for ${subject}.${hint} ` +
        `To add it, in USD per million tokens: ${registerLine(model, details)}`,
    );
    this.model = model;
    this.vendor = vendor;
    this.nearNames = nearNames;
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): UnknownModelError | undefined {
    return findInCauses(error, 'AGENTRIG_UNKNOWN_MODEL');
  }
}

/** The rates are names, so that a line pasted unread fails instead of pricing the model at zero. */
export function registerLine(model: string, { vendor, serviceTier }: PriceOptions): string {
  const key = vendor === undefined ? model : `${vendor.trim()}/${model.trim()}`;
  const isStandard = !serviceTier || serviceTier === 'standard' || serviceTier === 'default';
  const prefix = serviceTier?.toUpperCase();
  const tier = isStandard
    ? ''
    : `, ${serviceTier}: { input: ${prefix}_INPUT_USD, output: ${prefix}_OUTPUT_USD }`;
  return `registerPrice(${quote(key)}, { input: INPUT_USD, output: OUTPUT_USD${tier} })`;
}

function quote(text: string): string {
  return /^[\w.:/@* -]*$/.test(text) ? `'${text}'` : JSON.stringify(text);
}
