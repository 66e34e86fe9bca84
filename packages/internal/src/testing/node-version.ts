/** Mastra and the OpenAI Agents SDK do not run on Node 20, so their tests are skipped there. */
export const hasNode22: boolean = Number.parseInt(process.versions.node, 10) >= 22;
