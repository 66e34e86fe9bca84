// The one place that loads `@openai/agents`. A named import of something that an older version lacks
// would fail before any code of ours could say what to do, so the module is checked when it is used.
// Tested on @openai/agents 0.20.0.

import { invalidArgument } from '@agentrig/internal/arguments';
import * as agents from '@openai/agents';

type AgentsSdk = typeof agents;

/** Under another name, or a bundler would refuse to read a member that the module lacks. */
const installed: AgentsSdk = agents;

/** The application's `@openai/agents`. It throws if that is too old. */
export function requireAgentsSdk(): AgentsSdk {
  // The SDK does not export its version. These came with the retry and tool errors that we rely on.
  const needed = [installed.ModelTimeoutError, installed.InvalidToolOutputError];
  if (needed.some((member) => typeof member !== 'function')) throw unsupportedSdk('is too old');
  return installed;
}

export function unsupportedSdk(problem: string): Error {
  return invalidArgument(
    `The installed @openai/agents ${problem}. agentrig needs one copy of it, and is tested on 0.20.0. Move to that version, or update agentrig.`,
  );
}
