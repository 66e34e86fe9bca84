import type { Issue } from '@agentrig/schema';

/**
 * Why a call failed.
 *
 * - `unregistered`: there is no such tool. The model is given the nearest name and the list.
 * - `truncated`: the arguments were cut off.
 * - `validation`: the arguments are invalid, as `issues` lists.
 * - `execution`: the tool threw. The model sees the message without its stack.
 * - `timeout`: the tool exceeded `timeoutMs`, and may still take effect.
 *
 * The other reasons come from a gate. The tool was started only for `execution`, `timeout` and
 * possibly `outcome-unknown`.
 */
export type ToolFailureReason =
  | 'unregistered'
  | 'truncated'
  | 'validation'
  | 'execution'
  | 'timeout'
  | 'async-validation'
  | 'circuit-open'
  | 'loop'
  | 'denied'
  | 'invalid-key'
  | 'key-conflict'
  | 'outcome-unknown'
  | 'store-unavailable';

/** The tool ran. */
export interface ToolSuccess<Data = unknown> {
  /** The tool returned, so `data` is set. */
  readonly success: true;
  /** What the tool returned. */
  readonly data: Data;
  /**
   * Set when an earlier call ran the tool. `data` is then that call's result, restored from JSON.
   */
  readonly repeated?: true;
  /** Never set on a success. It is declared so that a result can be destructured. */
  readonly error?: undefined;
  /** Never set on a success. */
  readonly reason?: undefined;
}

/** The call was refused, or the tool failed. */
export interface ToolFailure {
  /** There is no result, and `error` and `reason` say why. */
  readonly success: false;
  /** What to tell the model. */
  readonly error: string;
  /** Why the call failed. */
  readonly reason: ToolFailureReason;
  /** What was thrown, if anything was. It is not enumerable, so it stays out of JSON. */
  readonly cause?: unknown;
  /** Each way in which the arguments break the schema. */
  readonly issues?: readonly Issue[];
  /**
   * For `'loop'`, the number of turns in which the model has repeated this call since it was told
   * to stop. For `'circuit-open'` under a loop guard, the same count for all calls of the tool.
   */
  readonly timesIgnored?: number;
  /** Never set on a failure. It is declared so that a result can be destructured. */
  readonly data?: undefined;
  /** Never set on a failure. */
  readonly repeated?: undefined;
}

/** How a tool call ended. */
export type ToolResult<Data = unknown> = ToolSuccess<Data> | ToolFailure;
