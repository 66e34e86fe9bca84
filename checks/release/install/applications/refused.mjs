// Runs in an application whose frameworks are too old.
import assert from 'node:assert/strict';
import { AgenticGate, CostTracker, createRig, Tracer } from '@agentrig/all';

const rig = createRig();
const gate = new AgenticGate();
const tracker = new CostTracker();
const tracer = new Tracer([]);
const model = { specificationVersion: 'v2', doGenerate() {}, doEmbed() {} };

/** For each package, the arguments of each binding. */
const AI_SDK = {
  all: { rigModel: [rig, model], rigEmbeddingModel: [rig, model], rigTools: [rig, {}] },
  cost: { costMiddleware: [tracker] },
  gate: { gateTools: [gate, {}] },
  retry: { retryMiddleware: [], historyMiddleware: [], fallbackMiddleware: [[model]] },
  schema: { repairMiddleware: [] },
  tools: { toAiSdkTools: [[{ name: 'a', schema: { type: 'object' }, execute() {} }]] },
  trace: { traceMiddleware: [tracer], traceTools: [tracer, {}] },
};
const LANGCHAIN = {
  all: {
    rigChatModel: [rig, model],
    rigMiddleware: [rig],
    rigTools: [rig, []],
    rigEmbeddings: [rig, {}],
  },
  cost: { costChatModel: [tracker, model], costMiddleware: [tracker] },
  gate: { gateTools: [gate, []], gateMiddleware: [gate] },
  retry: { retryChatModel: [model], retryMiddleware: [], fallbackMiddleware: [[model]] },
  schema: { repairChatModel: [model], repairMiddleware: [] },
  tools: { toLangChainTools: [[]] },
  trace: { traceChatModel: [tracer, model], traceMiddleware: [tracer], traceTools: [tracer, []] },
};

await assertRefused('ai-sdk', AI_SDK, /Move to ai 6 or 7/);
await assertRefused('langchain', LANGCHAIN, /Move to LangChain 1/);

async function assertRefused(subpath, packages, message) {
  for (const [folder, bindings] of Object.entries(packages)) {
    const entry = await import(`@agentrig/${folder}/${subpath}`);
    for (const [name, args] of Object.entries(bindings)) {
      assert.throws(() => entry[name](...args), message, `${folder}/${subpath}: ${name}`);
    }
  }
}
