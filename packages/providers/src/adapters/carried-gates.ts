// A framework shows a model a description of each tool, and not the tool. An object of the tool's
// that arrives in the description as itself, such as its JSON Schema, can name the tool's gates.

const GATES = /* @__PURE__ */ Symbol.for('agentrig.ai-sdk.offered-gates.v1');

interface Carrier {
  readonly [GATES]?: readonly object[];
}

/** A copy that names the gates. The mark is not enumerable, so it is neither sent nor recorded. */
export function carryingGates<Value extends object>(value: Value, gates: readonly object[]): Value {
  return Object.defineProperty({ ...value }, GATES, { value: gates });
}

/** The gates that `carryingGates` has named on this object. */
export function gatesOn(carrier: object | undefined): readonly object[] | undefined {
  return (carrier as Carrier | undefined)?.[GATES];
}
