// How a framework's own tool learns what the gate knows of its call. The call travels in the tool's
// parameters and not in the async context, where a queue would hand it to another call's job.

import { defineMark, type Mark } from '@agentrig/internal/mark';
import type { ToolInvocation } from '@agentrig/tools';

/** On what a framework passes to a tool besides its arguments: the call that a gate let through. */
export const GATED_CALL: Mark<ToolInvocation> = /* @__PURE__ */ defineMark('gate.gated-call');
