/** What a `CostTracker` tells its `onEvent` listener. */
export type CostEvent =
  | {
      /** A call was counted. */
      readonly type: 'cost.recorded';
      /** The model that the call is counted for, or `(charge)` if it came from `charge`. */
      readonly model: string;
      /** The call's row in `byLabel()`, if it was given a label. */
      readonly label: string | undefined;
      /** `undefined` if the call could not be priced. */
      readonly costUsd: number | undefined;
      /** `undefined` if the call's usage is unknown. */
      readonly inputTokens: number | undefined;
      /** Includes reasoning. `undefined` if the call's usage is unknown. */
      readonly outputTokens: number | undefined;
      /** Whether the cost is an estimate, because the usage or the model's price is missing or invalid. */
      readonly estimated: boolean;
    }
  | {
      /**
       * A model has no price, or lacks a rate for something that the call used. A missing rate is
       * assumed to be 2.5 times the standard one for `priority`, 6 times for an unknown tier or
       * speed, and 1.1 times for a region.
       */
      readonly type: 'cost.unpriced';
      /** The id that was looked up in the prices. */
      readonly model: string;
      /** Whose price was looked up, if the call has a known vendor. */
      readonly vendor: string | undefined;
      /** The `registerPrice` call that adds the missing price. */
      readonly fix: string;
      /** The rates that were assumed, such as a tier's. Absent if the model has no price at all. */
      readonly missing?: readonly string[];
    }
  | {
      /**
       * A request or a hosted tool may be billed, but has no price, so nothing was reserved for it.
       * Such a request is refused once a budget is spent.
       */
      readonly type: 'cost.unmetered';
      /** The request's method and path, the kind of call, or the name of the hosted tool. */
      readonly endpoint: string;
      /** `undefined` if the request names no model. */
      readonly model: string | undefined;
      /** The call's row in `byLabel()`, if it was given a label. */
      readonly label: string | undefined;
    }
  | {
      /** A call continues a stored context of unknown size, so nothing is reserved for that. */
      readonly type: 'cost.unknown_context';
      /** The model that the call is for. */
      readonly model: string;
      /** The call's row in `byLabel()`, if it was given a label. */
      readonly label: string | undefined;
    }
  | {
      /** A call has begun to wait for the holds of other calls to end. */
      readonly type: 'cost.waiting';
      /** The model that the call is for. */
      readonly model: string;
      /** The call's row in `byLabel()`, if it was given a label. */
      readonly label: string | undefined;
      /** The key of the budget that has no room yet, if it has one. */
      readonly budgetKey: string | undefined;
      /** What the call needs to reserve. */
      readonly neededUsd: number;
    }
  | {
      /** Two budgets have the same key but no store, so each counts separately. */
      readonly type: 'cost.unshared_budget';
      /** The key that both budgets have. */
      readonly budgetKey: string | undefined;
    }
  | {
      /** A budget had no room for a call. */
      readonly type: 'cost.refused';
      /** The model that the call is for. */
      readonly model: string;
      /** The call's row in `byLabel()`, if it was given a label. */
      readonly label: string | undefined;
      /** The key of the budget that refused, if it has one. */
      readonly budgetKey: string | undefined;
      /** What the call needed to reserve. */
      readonly neededUsd: number;
      /** What is neither spent nor held. */
      readonly remainingUsd: number;
    }
  | {
      /** Spending reached a budget's `warnAt`. Sent once a period, by one process. */
      readonly type: 'cost.warning';
      /** The key of that budget, if it has one. */
      readonly budgetKey: string | undefined;
      /** The budget's whole limit, of which `warnAt` is a share. */
      readonly limitUsd: number;
      /** What is spent in this period, without what open calls hold. */
      readonly spentUsd: number;
      /** What is neither spent nor held. */
      readonly remainingUsd: number;
    }
  | {
      /** A write to a store failed, and will be retried. */
      readonly type: 'cost.store_failed';
      /** The spending that the store has not confirmed. */
      readonly unconfirmedUsd: number;
      /** The message of the store's error. */
      readonly error: string;
    };
