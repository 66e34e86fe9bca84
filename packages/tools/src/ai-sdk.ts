export { toAiSdkTools } from './ai-sdk/to-ai-sdk-tools.js';
