// What a model on Mastra is shown of a tool's result, when it has to be told of a repeat or a cut.
//
// Mastra gives `toModelOutput` nothing but the output, and two calls may have equal ones. But it first
// gives each output to `onOutput` with its call's id, and calls both on a copy of the tool that is its
// agent's own for that request. It shows a step's outputs in the order of their calls.

import { isObject, readProperty } from '@agentrig/internal/unknown-values';
import { noticeOf } from './result-notice.js';
import type { ToolSuccess } from './tool-result.js';
import { toolResultText } from './tool-result-text.js';

/** The members of a tool that Mastra calls with its output. */
export interface OutputHooks {
  onOutput?(call: { readonly toolCallId?: string; readonly output: unknown }): unknown;
  toModelOutput?(output: unknown): unknown;
}

interface Ended {
  /** Its place among the tool's calls. */
  readonly number: number;
  readonly repeated: ToolSuccess['repeated'];
}

/** Mastra leaves out `onOutput` for a call that it has given up on, so those must not add up. */
const MAX_ENDED = 1000;

/** One tool's results. */
export class MastraResults {
  readonly #tool: OutputHooks;
  readonly #maxChars: number | undefined;
  #calls = 0;
  /** By id, from the end of `execute` until `onOutput`. */
  readonly #ended = new Map<string | undefined, Ended>();
  /** By the copy of the tool, from then until `toModelOutput`. */
  readonly #unshown = new WeakMap<object, (Ended & { readonly output: unknown })[]>();

  constructor(tool: OutputHooks, maxChars: number | undefined) {
    this.#tool = tool;
    this.#maxChars = maxChars;
  }

  /** Gives the function to call with the result of this call, just before `execute` returns. */
  begin(callId: string | undefined): (result: ToolSuccess) => void {
    const number = this.#calls++;
    return ({ repeated }) => {
      this.#ended.set(callId, { number, repeated });
      if (this.#ended.size > MAX_ENDED) this.#ended.delete(this.#ended.keys().next().value);
    };
  }

  /** The tool's `onOutput`, when it is called on `receiver`. */
  onOutput(call: Parameters<Required<OutputHooks>['onOutput']>[0], receiver: unknown): unknown {
    const ended = this.#ended.get(call.toolCallId);
    this.#ended.delete(call.toolCallId);
    if (ended && isObject(receiver) && call.output != null) {
      const unshown = [...(this.#unshown.get(receiver) ?? []), { ...ended, output: call.output }];
      unshown.sort((one, other) => one.number - other.number);
      this.#unshown.set(receiver, unshown);
    }
    return this.#tool.onOutput?.call(receiver, call);
  }

  /** Likewise its `toModelOutput`. With `undefined`, Mastra shows the output in its own way. */
  async shown(output: unknown, receiver: unknown): Promise<unknown> {
    const repeated = this.#takeRepeated(output, receiver);
    const own = await this.#tool.toModelOutput?.call(receiver, output);
    const type = readProperty(own, 'type');
    if (own != null && type !== 'text' && type !== 'json') return own;
    const data = own == null ? output : readProperty(own, 'value');
    const value = noticeOf({ success: true, data, repeated }, this.#maxChars);
    return value === undefined ? own : { ...(own as object | undefined), type: 'text', value };
  }

  /** The output as agentrig words any result. */
  text(data: unknown, receiver: unknown): { readonly type: 'text'; readonly value: string } {
    const repeated = this.#takeRepeated(data, receiver);
    return {
      type: 'text',
      value: toolResultText({ success: true, data, repeated }, this.#maxChars),
    };
  }

  #takeRepeated(output: unknown, receiver: unknown): Ended['repeated'] {
    const unshown = (isObject(receiver) && this.#unshown.get(receiver)) || [];
    const index = unshown.findIndex((one) => Object.is(one.output, output));
    return index < 0 ? undefined : unshown.splice(index, 1)[0]?.repeated;
  }
}
