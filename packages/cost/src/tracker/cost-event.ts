/** What a `CostTracker` tells its `onEvent` listener. */
export type CostEvent =
  | {
      /** A call was counted. */
      readonly type: 'cost.recorded';
      readonly model: string;
      readonly label: string | undefined;
      /** `undefined` if the call could not be priced. */
      readonly costUsd: number | undefined;
      /** `undefined` if the call's usage is unknown. */
      readonly inputTokens: number | undefined;
      readonly outputTokens: number | undefined;
      /** Whether the cost is an estimate, because the usage or the model's price is missing or invalid. */
      readonly estimated: boolean;
    }
  | {
      /** A model without a price answered. */
      readonly type: 'cost.unpriced';
      readonly model: string;
      readonly vendor: string | undefined;
      /** The `registerPrice` line that gives it one. */
      readonly fix: string;
    }
  | {
      /** A budget had no room for a call. */
      readonly type: 'cost.refused';
      readonly model: string;
      readonly label: string | undefined;
      readonly budgetKey: string | undefined;
      readonly neededUsd: number;
      readonly remainingUsd: number;
    }
  | {
      /** Spending reached a budget's `warnAt`. Sent once a period, by one process. */
      readonly type: 'cost.warning';
      readonly budgetKey: string | undefined;
      readonly limitUsd: number;
      readonly spentUsd: number;
      readonly remainingUsd: number;
    }
  | {
      /** A store missed some spending or the end of a hold, which will be sent again. */
      readonly type: 'cost.store_failed';
      readonly unconfirmedUsd: number;
      readonly error: string;
    };
