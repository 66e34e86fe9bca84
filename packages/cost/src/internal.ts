// For agentrig's other packages, not for applications.
export { costLayer } from './cost-layer.js';
export { METERING_OPTION_NAMES } from './metering-options.js';
