import { type CostEvent, CostTracker, type CostTrackerOptions } from '@agentrig/cost';
import type { Usage } from '@agentrig/providers';

/** The model `m` costs a cent for each input token. */
export function cents(count: number): Usage {
  return { inputTokens: count, outputTokens: 0 };
}

export function testTracker(options: CostTrackerOptions = {}): {
  tracker: CostTracker;
  eventsOf(type: CostEvent['type']): CostEvent[];
} {
  const events: CostEvent[] = [];
  const tracker = new CostTracker({
    prices: { m: { input: 10_000, output: 10_000 } },
    onEvent: (event) => events.push(event),
    ...options,
  });
  return { tracker, eventsOf: (type) => events.filter((event) => event.type === type) };
}
