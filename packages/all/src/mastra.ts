export {
  type RiggedMastraModel,
  type RigMastraModelOptions,
  rigModel,
} from './mastra/rig-model.js';
export { rigTools } from './mastra/rig-tools.js';
