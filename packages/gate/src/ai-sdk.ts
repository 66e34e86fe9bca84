export { gateTools } from './ai-sdk/gate-tools.js';
