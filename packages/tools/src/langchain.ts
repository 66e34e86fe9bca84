export { toLangChainTools } from './langchain/to-langchain-tools.js';
