export { type ModelRepairOptions, repairMiddleware } from './ai-sdk/repair-middleware.js';
