// For agentrig's other packages, not for applications.
export { JOURNAL_SCHEMA } from './journal/store/sql/schema.js';
export { traceLayer } from './trace-layer.js';
