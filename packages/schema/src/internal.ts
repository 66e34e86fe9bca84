// For agentrig's other packages, not for applications.
export { type CompiledArguments, compileArguments } from './compile-arguments.js';
export { type RepairedArguments, repairArguments } from './repair-arguments.js';
export { modelRepair, type RepairOptions } from './structured/model-repair.js';
