// The cells that the versions in package.json cannot meet. docs/reference/frameworks.md says what a user sees.
import type { Skip } from '../integration/faults/matrix.js';

const JSON_AFTER_UNKNOWN_REASONS = [
  'A JSON answer that ends with reasoning_deadline_exceeded',
  'A JSON answer that ends with cancelled',
  'A JSON answer that ends with server_timeout',
  'A JSON answer that ends with CONTINUATION',
  'A closed JSON answer that ends with a word of the server’s own',
];

export const SKIPS: readonly Skip[] = [
  {
    rows: JSON_AFTER_UNKNOWN_REASONS,
    stacks: ['ai-sdk'],
    because: 'ai 6.0.0 gives an output only after an ordinary stop, and throws after any other',
  },
  {
    rows: [
      'A refusal names its budget, its spending and its holds',
      'No output limit under strict',
    ],
    stacks: ['ai-sdk'],
    mode: 'stream',
    because: 'ai 6.0.0 gives the error to onError alone, and rejects `text` with one of its own',
  },
  {
    rows: ['A background response'],
    stacks: ['ai-sdk'],
    because: '@ai-sdk/openai 3.0.0 cannot read a queued response, so its worst case is counted',
  },
  {
    rows: ['An image fails once, is billed, and is replayed'],
    stacks: ['ai-sdk'],
    because: '@ai-sdk/openai 3.0.0 drops the usage of an image, so its price is estimated',
  },
  {
    rows: ['An empty reply'],
    stacks: ['state-graph', 'create-agent'],
    because: "@langchain/openai 1.0.0 drops a refusal's text, so the control's reply is empty too",
  },
  {
    rows: [
      'Prose around the JSON answer',
      'Wrong field in the JSON answer',
      ...JSON_AFTER_UNKNOWN_REASONS,
    ],
    stacks: ['create-agent'],
    because: 'before langchain 1.1.3, any wrapModelCall makes an agent with a responseFormat throw',
  },
  {
    rows: ['Unknown tool'],
    stacks: ['create-agent'],
    because:
      'before langchain 1.2.13, an agent throws on such a call before any middleware sees it',
  },
];
