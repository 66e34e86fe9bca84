import { defineMark, type Mark } from './mark.js';

/**
 * On the options of a tool call that goes on from a suspension: the answer that it was given. It has
 * the arguments of the call that suspended, so only this tells them apart in a journal or a recording.
 */
export const RESUMED_WITH: Mark<unknown> = /* @__PURE__ */ defineMark('resumed-with');
