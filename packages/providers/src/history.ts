export type { MessageOutline, ShapeReader, ShapeReading } from './history/outline.js';
export { outlineMessage } from './history/outline-message.js';
