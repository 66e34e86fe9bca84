export { ContextOverflowError } from './context-overflow-error.js';
export { estimateTokens } from './estimate-tokens.js';
export { type FitContextOptions, type FittedContext, fitContext } from './fit-context.js';
export type { EstimateTokensOptions, TokenEstimator } from './token-counter.js';
