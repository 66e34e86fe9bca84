export {
  type RiggedMastraModel,
  type RigMastraModelOptions,
  rigModel,
} from './mastra/rig-model.js';
export { type RiggedMastraTools, rigTools } from './mastra/rig-tools.js';
