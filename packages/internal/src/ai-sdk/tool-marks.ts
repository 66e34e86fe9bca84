// Registered symbols, because the package that sets a mark is not the one that reads it.

/** On a tool: the gates and registries that its calls pass through. A gate would wait for itself. */
export const PASSES_THROUGH: unique symbol = /* @__PURE__ */ Symbol.for(
  'agentrig.ai-sdk.passes-through',
);

/** On a tool: the agentrig tool that it was made from, whose schema says more than JSON can. */
export const MADE_FROM: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.ai-sdk.made-from');

/** On a call's execution options: the `ToolInvocation` of the gate that let it through. */
export const INVOCATION: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.ai-sdk.invocation');
