import { defineMark, type Mark } from '@agentrig/internal/mark';
import { nearestNames } from '@agentrig/internal/nearest-names';

/** How a binding tells a gate the names of the tools that it guards, before any is called. */
export const DECLARE_TOOLS: Mark<(names: Iterable<string>) => void> =
  /* @__PURE__ */ defineMark('gate-declare-tools');

/** Finds misspelled names in the `tools` option, which would leave a tool without its policies. */
export class PolicyNames {
  readonly #names: ReadonlySet<string>;
  readonly #unmatched: Set<string>;
  /** Without a binding, the gate cannot tell a typo from a tool that has not been called yet. */
  #knowsTools = false;

  constructor(names: Iterable<string>) {
    this.#names = new Set(names);
    this.#unmatched = new Set(this.#names);
  }

  get unmatched(): string[] {
    return [...this.#unmatched];
  }

  match(toolName: string): void {
    this.#unmatched.delete(toolName);
  }

  declare(toolNames: Iterable<string>): void {
    this.#knowsTools = true;
    for (const name of toolNames) this.match(name);
  }

  /** A warning, if the tool has no policy by name and a similar name matches no tool. */
  warningFor(toolName: string): string | undefined {
    if (!this.#knowsTools || this.#names.has(toolName)) return undefined;
    const [similar] = nearestNames(toolName, this.#unmatched, 1);
    if (similar === undefined) return undefined;
    return `The gate has a policy for '${similar}', but no tool of that name. If you meant '${toolName}', correct the name, because that tool now runs without the policy.`;
  }
}
