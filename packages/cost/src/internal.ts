// For agentrig's other packages, not for applications.
export { listRedisBudgets, listSqlBudgets, type StoredBudget } from './budget/list-budgets.js';
export { BUDGET_SCHEMA } from './budget/sql/schema.js';
export { PromptEstimates } from './context/prompt-estimates.js';
export { costLayer } from './cost-layer.js';
export { promptEstimator } from './metering/prompt-estimator.js';
export { METERING_OPTION_NAMES } from './metering-options.js';
export { internalsOf } from './tracker/tracker-internals.js';
