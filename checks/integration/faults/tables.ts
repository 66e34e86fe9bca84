import type { Fault } from './fault.js';
import { argumentFaults } from './rows/argument-faults.js';
import { effectFaults } from './rows/effect-faults.js';
import { endpointFaults } from './rows/endpoint-faults.js';
import { historyFaults } from './rows/history-faults.js';
import { outputFaults } from './rows/output-faults.js';
import { providerFaults } from './rows/provider-faults.js';
import { replyFaults } from './rows/reply-faults.js';
import { reservationFaults } from './rows/reservation-faults.js';
import { runFaults } from './rows/run-faults.js';
import { toolFaults } from './rows/tool-faults.js';
import { usageFaults } from './rows/usage-faults.js';

export interface Table {
  readonly title: string;
  readonly faults: readonly Fault[];
  /** Whether each stack also runs without agentrig. */
  readonly isCompared?: boolean;
}

export const TABLES: readonly Table[] = [
  {
    title: 'Everyday faults',
    faults: [...providerFaults, ...outputFaults, ...toolFaults, ...runFaults],
    isCompared: true,
  },
  { title: 'Replies that are not answers', faults: [...replyFaults, ...argumentFaults] },
  { title: 'Histories that a provider rejects', faults: historyFaults },
  { title: 'Repeated effects and loops', faults: effectFaults },
  { title: 'Usage and bills', faults: [...usageFaults, ...endpointFaults] },
  { title: 'Reservations', faults: reservationFaults },
];
