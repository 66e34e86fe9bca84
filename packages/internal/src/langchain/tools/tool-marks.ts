// Registered symbols, because the package that sets a mark is not the one that reads it.

/** The gates and registries that a tool's calls pass through. A gate would wait for itself. */
export const PASSES_THROUGH: unique symbol = /* @__PURE__ */ Symbol.for(
  'agentrig.langchain.passes-through',
);

/** The agentrig tool that a LangChain tool was made from, whose schema says more than JSON can. */
export const MADE_FROM: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.langchain.made-from');

/** In `configurable`: the `ToolInvocation` of the gate that let a call through. */
export const INVOCATION: unique symbol = /* @__PURE__ */ Symbol.for(
  'agentrig.langchain.invocation',
);
