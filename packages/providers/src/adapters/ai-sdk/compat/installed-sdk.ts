// The one place that loads `ai`. A named import of something that an older version lacks would fail
// before any code of ours could say what to do, so the module is taken whole and checked when used.
// Tested on ai 5.0.299, 6.0.0, 6.0.347, 7.0.0 and 7.1.5, by checks/release/install.

import { invalidArgument } from '@agentrig/internal/arguments';
import * as ai from 'ai';
import { checkMarksAgainst, type MarkReader } from './error-marks.js';

/** What agentrig uses of `ai`, as any supported version has it. */
export type AiSdk = Pick<
  typeof ai,
  | 'APICallError'
  | 'asSchema'
  | 'customProvider'
  | 'gateway'
  | 'InvalidToolInputError'
  | 'jsonSchema'
  | 'NoSuchToolError'
  | 'wrapEmbeddingModel'
  | 'wrapLanguageModel'
>;

/** Under another name, or a bundler would refuse to read a member that the module lacks. */
const installed: AiSdk & MarkReader = ai;

/** The application's `ai`. Every binding calls this first, since it throws if that is too old. */
export function requireAiSdk(): AiSdk {
  // It came with version 6, as did the shapes of usage and of `toModelOutput` that we read.
  if (typeof installed.wrapEmbeddingModel !== 'function') {
    throw invalidArgument(
      "agentrig's bindings for the AI SDK need ai 6.0.0 or later, and an older one is installed. Move to ai 6 or 7, or give your provider agentrig's fetch, which works with any version.",
    );
  }
  checkMarksAgainst(installed);
  return installed;
}
