// What a binding asks an adapter to do about a history that a provider would reject.

/** What was wrong with a history. */
export type HistoryFault =
  | 'missing_result'
  | 'orphan_result'
  | 'misplaced_result'
  | 'oversized_result'
  | 'call_id'
  | 'tool_name'
  | 'signature'
  | 'foreign_block'
  | 'empty_text'
  | 'missing_turn'
  | 'lone_surrogate';

/** Either part may be absent, and an adapter may take the two from different bindings. */
export interface HistoryPolicy {
  /** Changes what the provider would reject. */
  readonly repair?: HistoryRepair | undefined;
  /** Asks the application for fewer messages after an overflow. */
  readonly shrink?: HistoryShrink | undefined;
}

/** How the requests to one model are repaired. */
export interface HistoryRepair {
  /**
   * What a provider's rejections teach is shared by the calls that get the same object here, and is
   * forgotten with it. A call that gets `undefined` is not repaired.
   */
  scope(): object | undefined;
  /** `undefined` for a failure that is not to be repaired: an outage, or one left to a backup. */
  rejectionIn(error: unknown, hasBackup: boolean): 'overflow' | 'invalid' | undefined;
  /** Called for each request that differs from the caller's. */
  report(repairs: readonly HistoryFault[], model: string | undefined): void;
}

/** Gives the messages to send after this failure, or `undefined` to let it stand. */
export type HistoryShrink = <Message>(
  error: unknown,
  call: {
    readonly messages: readonly Message[];
    readonly attempt: number;
    readonly signal: AbortSignal | undefined;
  },
) => Promise<readonly Message[] | undefined>;
