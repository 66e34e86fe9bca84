import type { MessageOutline } from './outline.js';

/** The role that a format's own word stands for. A custom speaker is a user. */
export function roleNamed(name: unknown): MessageOutline['role'] {
  switch (name) {
    case 'system':
    case 'developer':
      return 'system';
    case 'assistant':
    case 'model':
      return 'assistant';
    case 'tool':
    case 'function':
      return 'tool';
    default:
      return 'user';
  }
}
