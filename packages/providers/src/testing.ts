export type {
  Script,
  ScriptedFailure,
  ScriptedFault,
  ScriptedReply,
  ScriptedRequest,
  ScriptedStep,
  ScriptedToolCall,
} from './testing/script.js';
export { type ScriptedModel, scriptedModel } from './testing/scripted-model.js';
