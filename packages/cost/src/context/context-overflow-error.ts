import { findInCauses } from '@agentrig/internal/causes';

/** Thrown by `fitContext` when the messages that cannot be dropped are too long by themselves. */
export class ContextOverflowError extends Error {
  override readonly name = 'ContextOverflowError';
  readonly code = 'AGENTRIG_CONTEXT_OVERFLOW';
  readonly retryable = false;
  /** By how many tokens the shortest valid history is too long. */
  readonly excessTokens: number;

  constructor(
    /** The size of the shortest valid history. */
    readonly neededTokens: number,
    /** `maxTokens` minus `reserveTokens`. */
    readonly availableTokens: number,
  ) {
    super(
      `The messages that must stay (system prompts, the newest user turn and its newest tool results) need ${neededTokens} tokens, ${neededTokens - availableTokens} more than the ${availableTokens} available. Shorten them, raise maxTokens or lower reserveTokens.`,
    );
    this.excessTokens = neededTokens - availableTokens;
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): ContextOverflowError | undefined {
    return findInCauses<ContextOverflowError>(error, 'AGENTRIG_CONTEXT_OVERFLOW');
  }
}
