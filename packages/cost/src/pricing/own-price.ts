import { mustBe } from '@agentrig/internal/arguments';
import { checkPrice } from './check-price.js';
import { checkId } from './check-price-options.js';
import type { FoundPrice, ModelPrice } from './model-price.js';

const NOTHING = { input: 0, output: 0 };
const FREE: ModelPrice = { input: 0, output: 0, batch: NOTHING, flex: NOTHING, priority: NOTHING };

/** A checked copy of a user's price, which later changes to the original cannot reach. */
export function ownPrice(model: string, price: ModelPrice | 'free', path = 'price'): ModelPrice {
  checkId('model', model);
  if (model.includes('*') && !/^[^*/]+\/\*$/.test(model)) {
    throw mustBe('model', 'one id, or a whole vendor such as "ollama/*"', model);
  }
  const given = price === 'free' ? FREE : price;
  checkPrice(given, path);
  // A price copied from another model must not bring along that model's names.
  const { id, vendor, aliases, ...rates }: ModelPrice & Partial<FoundPrice> = given;
  return deepFreeze(structuredClone(rates));
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}
