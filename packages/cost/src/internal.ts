// For agentrig's other packages, not for applications.
export { BUDGET_SCHEMA } from './budget/sql/schema.js';
export { costLayer } from './cost-layer.js';
export { METERING_OPTION_NAMES } from './metering-options.js';
