import type { RawToolCall, ToolInvocation, ToolResult } from '@agentrig/tools';
import type { GateEventDetail } from '../gate-events.js';
import type { DurableCall } from '../gate-hooks.js';
import { digest } from '../store/ids.js';
import type { StoreSession } from '../store/store-session.js';

/** What every policy is given of one call. */
export interface Call<Context> {
  /** The call as the model sent it. */
  readonly toolCall: RawToolCall;
  /** Its arguments, from before a framework applied its schema if the binding saw them. */
  readonly sentArguments: unknown;
  /** What the tool's callbacks are told of the call. */
  readonly invocation: ToolInvocation<Context>;
  /** Absent outside a durable run. */
  readonly durable: DurableCall | undefined;
  readonly store: StoreSession;
  /** Sends an event about this call to `onEvent`. */
  report(detail: GateEventDetail): void;
  /** Prints a warning, unless this gate has printed it before. */
  warn(message: string): void;
}

/** How a call ended. One that was aborted or interrupted has no outcome. */
export interface Outcome {
  readonly result: ToolResult;
  /** Whether this call itself started the tool. */
  readonly started: boolean;
  /** The arguments, if they passed the schema. */
  readonly args?: unknown;
}

/** Stands for the call in a count. A durable run's call has the same on each attempt, so it counts once. */
export function tokenOf<Context>({ durable }: Call<Context>): string {
  return durable ? digest(JSON.stringify([durable.runKey, durable.callKey])) : crypto.randomUUID();
}
