import { fieldWithGates, type MastraTool } from '@agentrig/providers/internal/mastra';
import { toolMarks } from '@agentrig/tools/internal';
import { includesGate } from '../same-gate.js';
import type { ToolGuard } from '../tool-guard.js';
import { guardedForMastra } from './guard-tool.js';
import { rememberingStandardInput } from './sent-input.js';

/** Mastra runs the AI SDK's tools too, so a tool that either binding has guarded is known to both. */
const MARKS = /* @__PURE__ */ toolMarks('ai-sdk');

/** A copy of a Mastra or AI SDK tool whose calls go through the gate, under the policies for `name`. */
export function gateMastraTool(gate: ToolGuard<unknown>, tool: MastraTool, name: string): object {
  if (!tool.execute) return copyOf(tool, fieldWithGates(tool, []));
  const before = MARKS.passesThrough.readFrom(tool) ?? [];
  const isGuarded = includesGate(before, gate);
  const gates = isGuarded ? before : [...before, gate];
  return copyOf(tool, {
    ...fieldWithGates(tool, gates),
    ...(!isGuarded && {
      ...guardedForMastra(gate, tool, name),
      ...('inputSchema' in tool && { inputSchema: rememberingStandardInput(tool.inputSchema) }),
      ...MARKS.passesThrough.with(gates),
    }),
  });
}

/** Mastra marks some tools with properties that a spread would drop. */
function copyOf(tool: MastraTool, members: object): object {
  return Object.create(Object.getPrototypeOf(tool), {
    ...Object.getOwnPropertyDescriptors(tool),
    ...Object.getOwnPropertyDescriptors(members),
  });
}
