// Some ways to use a framework put a promise out of the rig's reach. A binding that finds one says so.

import { invalidArgument } from '@agentrig/internal/arguments';
import type { RigEvent, RigOptions } from './rig-options.js';
import type { Run } from './run.js';

/** A rig's runs. */
interface Reporting {
  readonly active: Run | undefined;
  report(event: RigEvent): void;
}

type GuardGap = Omit<Extract<RigEvent, { type: 'rig.guard_gap' }>, 'type' | 'runId'>;

export function describeGap({ reason, toolName }: GuardGap): string {
  switch (reason) {
    case 'approval_may_repeat':
      return `The tool '${toolName}' waits for an approval, and would act again each time that the saved state is resumed. Give it a once policy, or use the gate's needsApproval in a durable run.`;
    case 'agent_not_rigged':
      return `The agent behind tool '${toolName}' has no model from this rig's rigModel, so its calls may go uncounted, and a durable run cannot resume inside it. Give it a rigModel, and rigTools for its tools.`;
    case 'errors_hidden':
      return `The MCP tool '${toolName}' has a once policy, but its framework hides that a reply is an error, which would be stored as a success. Take the server's tools from rigMcpTools.`;
    case 'own_retries':
      return "rigModel cannot turn off this model's own retries, if it has any. They would multiply the rig's, and go uncounted. Turn them off, then give rigModel a retry option, which may be {}.";
  }
}

/** Reports each of one rig's gaps once. */
export class GuardGaps {
  readonly #runs: Reporting;
  readonly #options: RigOptions;
  readonly #reported = new Set<string>();

  constructor(runs: Reporting, options: RigOptions) {
    this.#runs = runs;
    this.#options = options;
  }

  hasOncePolicy(toolName: string): boolean {
    return this.#options.gate?.tools?.[toolName]?.once !== undefined;
  }

  /** A strict rig also throws, and ends the current run. */
  report(gap: GuardGap): void {
    const run = this.#runs.active;
    const message = describeGap(gap);
    if (!this.#reported.has(message)) {
      this.#reported.add(message);
      (run ?? this.#runs).report({ type: 'rig.guard_gap', ...gap });
    }
    if (!this.#options.strict) return;
    const error = invalidArgument(`${message} It was refused because the rig is strict.`);
    if (run) run.progress.endedBy ??= error;
    throw error;
  }
}
