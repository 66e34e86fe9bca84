import type { CostTracker } from '@agentrig/cost';

/**
 * A replayed program reaches its own charges again. This has the rig's tracker hand them to the
 * replay's, which counts in the rig only if the replay may spend.
 */
export function divertSpending(cost: CostTracker, ofReplay: () => CostTracker | undefined): void {
  const own = {
    record: cost.record.bind(cost),
    charge: cost.charge.bind(cost),
    reserve: cost.reserve.bind(cost),
  };
  cost.record = (...call) => (ofReplay() ?? own).record(...call);
  cost.charge = (...call) => (ofReplay() ?? own).charge(...call);
  cost.reserve = (...call) => (ofReplay() ?? own).reserve(...call);
}
