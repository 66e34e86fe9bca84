import { findInCauses } from '@agentrig/internal/causes';

/**
 * Why a reply is not an answer.
 *
 * - `empty`: it has no text and no tool calls, or only reasoning.
 * - `call_as_text`: it calls an offered tool in markup, such as `<tool_call>`.
 * - `malformed_call`: the provider could not parse a call, as with Groq's `tool_use_failed`.
 * - `repetition`: it repeats one phrase more often than `maxPhraseRepeats` allows.
 */
export type UnusableReplyReason = 'empty' | 'call_as_text' | 'malformed_call' | 'repetition';

const EXPLANATIONS: Record<UnusableReplyReason, string> = {
  empty: 'The reply has no text and no tool calls.',
  call_as_text:
    "The model wrote a tool call as text, and it was not run. Check that the server parses this model's tool calls.",
  malformed_call: 'The provider could not read a tool call that the model wrote.',
  repetition:
    'The reply repeats one phrase without end. If that is what you asked for, raise maxPhraseRepeats.',
};

/**
 * A reply arrived, but is not an answer. It is usually the `cause` of a `RetryExhaustedError`.
 *
 * It is thrown directly when asking again is impossible: a stream has already delivered text, or
 * has delivered signed reasoning that cannot be joined to another response (Claude's thinking,
 * outside the AI SDK), or OpenAI has stored the request in a `conversation`.
 */
export class UnusableReplyError extends Error {
  override readonly name = 'UnusableReplyError';
  readonly code = 'AGENTRIG_UNUSABLE_REPLY';
  readonly retryable = true;

  constructor(
    /** What is wrong with the reply. */
    readonly reason: UnusableReplyReason,
    options?: {
      /** The provider's own error, if it reported the fault as one. */
      readonly cause?: unknown;
    },
  ) {
    super(EXPLANATIONS[reason], options);
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): UnusableReplyError | undefined {
    return findInCauses(error, 'AGENTRIG_UNUSABLE_REPLY');
  }
}
