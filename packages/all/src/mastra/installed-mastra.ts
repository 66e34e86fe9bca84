// The one place that loads Mastra. A named import of something that an older version lacks would fail
// before any code of ours could say what to do, so the module is taken whole and checked when used.

import { invalidArgument } from '@agentrig/internal/arguments';
import * as llm from '@mastra/core/llm';

/** Under another name, or a bundler would refuse to read a member that the module lacks. */
const installed: Pick<typeof llm, 'ModelRouterLanguageModel' | 'resolveModelAuth'> = llm;

/** What is used of the application's Mastra. Throws if that is too old. */
export function requireMastra(): Pick<typeof llm, 'ModelRouterLanguageModel'> {
  if (typeof installed.resolveModelAuth === 'function') return installed;
  throw invalidArgument(
    '@agentrig/all/mastra needs @mastra/core 1.70.0 or later, and an older one is installed.',
  );
}
