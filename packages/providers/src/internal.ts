// For agentrig's other packages, not for applications.

export { type LayeredFetchOptions, layeredFetch } from './adapters/fetch/layered-fetch.js';
export type { MessageOutline, ShapeReader, ShapeReading } from './history/outline.js';
export { outlineMessage } from './history/outline-message.js';
