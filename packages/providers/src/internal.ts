// For agentrig's other packages, not for applications.

export { markFinal } from './adapters/fetch/compat/final-mark.js';
export { type LayeredFetchOptions, layeredFetch } from './adapters/fetch/layered-fetch.js';
export { checkpointPlace } from './adapters/langchain/compat/checkpoint-place.js';
export { isMissingCheckpoint } from './adapters/langchain/compat/missing-checkpoint.js';
export type { MessageOutline, ShapeReader, ShapeReading } from './history/outline.js';
export { outlineMessage } from './history/outline-message.js';
export { type RepairedRequest, repairRequest } from './history/repair/repair-request.js';
export { generatedIn } from './read/generated-in.js';
export { type ChunkReader, defaultChunkReader } from './stream/any-chunk.js';
