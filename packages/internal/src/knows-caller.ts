import { defineMark, type Mark } from './mark.js';

/**
 * Marks a gate that finds each call's scope and context by itself, as a rig's does from its run.
 * A binding then leaves out what it would otherwise take from its framework.
 */
export const KNOWS_CALLER: Mark<true> = /* @__PURE__ */ defineMark('knows-caller');
