import { parseJson, validate } from '@agentrig/schema';
import { edgeSchema } from '@agentrig/schema/edge';
import { expectEqual } from './expect.mjs';

const invoice = { type: 'object', properties: { total: { type: 'number' } } };

export function smoke({ generatesCode }) {
  expectEqual(parseJson("Here: {'total': '42',}", { schema: edgeSchema(invoice) }), { total: 42 });
  let outcome;
  try {
    outcome = validate(invoice, { total: 'x' })[0].path;
  } catch (error) {
    outcome = error.message.includes('@agentrig/schema/edge') ? 'names /edge' : error.message;
  }
  expectEqual(outcome, generatesCode ? '$.total' : 'names /edge');
}
