import { defineMark, type Mark } from './mark.js';

/** A framework's own output for one tool call, of which the gate's result holds only a part. */
export interface ExactOutput {
  /** The output as data, or `undefined` if this call did not run the tool. */
  encode(): unknown;
  /** Is given that data when the call is served from a journal. */
  restore(data: unknown): void;
}

/** On the options of a tool call. A durable run keeps the output beside the result. */
export const EXACT_OUTPUT: Mark<ExactOutput> = /* @__PURE__ */ defineMark('exact-output');
