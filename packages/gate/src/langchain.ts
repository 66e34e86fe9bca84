export { gateMiddleware } from './langchain/gate-middleware.js';
export { gateTools } from './langchain/gate-tools.js';
