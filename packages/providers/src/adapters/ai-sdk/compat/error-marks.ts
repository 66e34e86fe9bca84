// The SDK knows its errors by private, registered symbols. It treats two of its classes as ours must
// be treated, and has no public way to ask for either treatment, so our errors borrow their marks.
// Tested on ai 6.0.0 and 7.1.5. Upstream: https://github.com/vercel/ai/issues/6018
// If the symbols change, a failed stream throws, with a warning.

import { isObject } from '@agentrig/internal/unknown-values';
import { warnOnce } from '../../warn-once.js';

const NO_OUTPUT = /* @__PURE__ */ Symbol.for('vercel.ai.error.AI_NoOutputGeneratedError');
const NEVER_RETRIED = /* @__PURE__ */ Symbol.for('vercel.ai.error.AI_ToolChoiceViolationError');

interface ErrorClass {
  isInstance(error: unknown): boolean;
}

/** The exports of `ai` that show how it treats the marks. */
export interface MarkReader {
  readonly NoOutputGeneratedError?: ErrorClass;
  readonly ToolChoiceViolationError?: ErrorClass;
  readonly InvalidToolApprovalSignatureError?: unknown;
  readonly streamText?: unknown;
}

/** Unset until a binding for the SDK is used. Mastra runs the same middleware without `ai`. */
let sdk: MarkReader | undefined;

export function checkMarksAgainst(installed: MarkReader): void {
  sdk = installed;
}

/**
 * `streamRetries` repeats a call after any error part, which would multiply our attempts and send
 * text twice. It spares one class of error. This lends that class's mark for the one check, so
 * that it is gone before `onError` could mistake the error. Gives `false` if the SDK does not know
 * the mark.
 */
export function exemptFromStreamRetries(error: unknown): boolean {
  if (sdk && retriesStreams(sdk) && !isKnownTo(sdk.ToolChoiceViolationError, NEVER_RETRIED)) {
    return false;
  }
  if (!isObject(error)) return true;
  Reflect.defineProperty(error, NEVER_RETRIED, {
    configurable: true,
    get() {
      queueMicrotask(() => Reflect.deleteProperty(error, NEVER_RETRIED));
      return true;
    },
  });
  return true;
}

/**
 * Makes `.text` and the other promises of a result reject with this error. After any other error
 * part they resolve to what an earlier step left. Gives `false` if the error could not be marked.
 */
export function markAsNoOutput(error: unknown): boolean {
  if (!isObject(error)) return false;
  if (!rejectsAfterFailure()) return false;
  if (sdk && !isKnownTo(sdk.NoOutputGeneratedError, NO_OUTPUT)) return false;
  return Reflect.defineProperty(error, NO_OUTPUT, { value: true, configurable: true });
}

/**
 * Up to 6.0.199, `.text` rejects only if the first step's `doStream` does. After any later failure
 * it gives what it has, or never settles if the stream throws. This export came just after the fix.
 */
export function rejectsAfterFailure(): boolean {
  return !sdk || sdk.InvalidToolApprovalSignatureError !== undefined;
}

/** Call it when a stream throws. */
export function warnIfUnsettled(): void {
  if (rejectsAfterFailure()) return;
  warnOnce(
    'A stream has failed, and this version of the AI SDK never settles `text` and the other promises of such a result. Read the stream itself, or move to ai 6.0.202 or later.',
  );
}

/** Versions from before the class have no `streamRetries`, which their `streamText` would name. */
function retriesStreams({ ToolChoiceViolationError, streamText }: MarkReader): boolean {
  return ToolChoiceViolationError !== undefined || String(streamText).includes('streamRetries');
}

function isKnownTo(errorClass: ErrorClass | undefined, mark: symbol): boolean {
  if (errorClass?.isInstance({ [mark]: true })) return true;
  warnOnce(
    'This version of the AI SDK identifies its errors in a way that agentrig does not know, so a stream that fails will throw instead of ending with an error part. Update agentrig.',
  );
  return false;
}
