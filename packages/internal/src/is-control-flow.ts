import { readProperty } from './read-property.js';

/** LangGraph pauses and redirects a graph by throwing. Catching such a throw would break the graph. */
export function isControlFlow(thrown: unknown): boolean {
  return readProperty(thrown, 'is_bubble_up') === true;
}
