// A call whose tool may or may not have had its effect. The model is told and goes on, so its run can
// end well, and nobody else would hear of it.

import type { UnknownOutcomeReason } from '../gate-events.js';
import type { Call } from './call.js';

/** Sends the event. The warning is printed even if there is a listener, which may only keep counts. */
export function reportUnknown<Context>(call: Call<Context>, reason: UnknownOutcomeReason): void {
  const what = `A call of the tool '${call.invocation.toolName}' may or may not have taken effect`;
  call.report({ type: 'gate.outcome_unknown', reason });
  call.warn(
    reason === 'no_key'
      ? `${what}, because its run crashed while it ran. Check what it did. Give the tool once or idempotent, so that a resumed run can settle this.`
      : `${what}, and its once key is blocked until that is known. List such calls with gate.listUnresolved() or "agentrig once list", check what happened, and settle each with gate.resolveOnce() or "agentrig once resolve". Further such calls are only reported to onEvent, as gate.outcome_unknown.`,
  );
}
