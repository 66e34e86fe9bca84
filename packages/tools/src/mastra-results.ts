// What a model on Mastra is shown of a tool's result, when it has to be told of a repeat or a cut.

import { jsonText } from '@agentrig/internal/json-text';
import { isObject, readProperty } from '@agentrig/internal/unknown-values';
import type { ToolSuccess } from './tool-result.js';
import { toolResultText } from './tool-result-text.js';

/** The fields of a tool that say what may be done with its output. */
interface Shaping {
  /** Set if Mastra checks the output against a schema after `execute` has returned. */
  readonly isCheckedLater?: boolean | undefined;
  readonly toModelOutput?: ((output: unknown) => unknown) | undefined;
}

/**
 * One tool's results. Mastra gives `toModelOutput` nothing but the output, so a repeat is known by
 * that object. A repeat of text, a number or nothing cannot be, and is put into an object that says so.
 */
export class MastraResults {
  readonly #tool: Shaping;
  readonly #maxChars: number | undefined;
  /** The tool's own result, by the output that stood for it. */
  readonly #repeats = new WeakMap<object, unknown>();

  constructor(tool: Shaping, maxChars: number | undefined) {
    this.#tool = tool;
    this.#maxChars = maxChars;
  }

  /** What `execute` returns to an agent. */
  outputOf(result: ToolSuccess): unknown {
    const { data, repeated } = result;
    if (!repeated || (this.#tool.isCheckedLater && !isObject(data))) return data;
    const output: object = isObject(data) ? data : JSON.parse(toolResultText(result, Infinity));
    this.#repeats.set(output, data);
    return output;
  }

  /**
   * What `toModelOutput` returns when it is called on `receiver`. With `undefined`, Mastra shows the
   * output in its own way.
   */
  async shown(output: unknown, receiver?: unknown): Promise<unknown> {
    const { data: result, repeated } = this.#resultOf(output);
    const own = result == null ? undefined : await this.#tool.toModelOutput?.call(receiver, result);
    const type = readProperty(own, 'type');
    if (own != null && type !== 'text' && type !== 'json') return own;
    const data = own == null ? result : readProperty(own, 'value');
    if (!repeated && !this.#isTooLong(data)) return own;
    const value = toolResultText({ success: true, data, repeated }, this.#maxChars);
    return { ...(own as object | undefined), type: 'text', value };
  }

  /** The output as agentrig words any result. */
  text(output: unknown): { readonly type: 'text'; readonly value: string } {
    return { type: 'text', value: toolResultText(this.#resultOf(output), this.#maxChars) };
  }

  #resultOf(output: unknown): ToolSuccess {
    if (!isObject(output) || !this.#repeats.has(output)) return { success: true, data: output };
    return { success: true, data: this.#repeats.get(output), repeated: true };
  }

  #isTooLong(data: unknown): boolean {
    const stopAfter = this.#maxChars;
    return stopAfter !== undefined && jsonText(data, { stopAfter }).length > stopAfter;
  }
}
