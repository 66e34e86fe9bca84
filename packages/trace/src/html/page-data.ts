// What `traceHtml` hands to the page's script. The script is compiled for a browser, so this file
// imports nothing.

/** The one element that the page parses on opening. Times are in milliseconds since 1970. */
export interface PageData {
  readonly title: string;
  readonly hasContent: boolean;
  /** The newest first. The rows of each are in an element of their own, in the same order. */
  readonly runs: readonly PageRun[];
}

export interface PageRun {
  readonly id: string;
  /** Empty if it has none. */
  readonly tenant: string;
  readonly status: string;
  readonly error?: string | undefined;
  readonly cause?: string | undefined;
  readonly startedAt: number | undefined;
  readonly durationMs: number;
  readonly attempts: number;
  readonly retries: number;
  readonly unknownOutcomes: readonly string[];
  /** Whether it called a model. Without any spending, its cost is then unknown and not zero. */
  readonly hasModelCall: boolean;
  readonly spending: readonly PageSpending[];
}

/** A dimension that the calls lack is empty. */
export type Dimension = 'tenant' | 'day' | 'model' | 'label';

export interface Amounts {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number;
  estimatedUsd: number;
  unpricedCalls: number;
}

export type PageSpending = Amounts & Readonly<Record<Dimension, string>>;

export type Mark =
  | 'error'
  | 'unknown'
  | 'retry'
  | 'refused'
  | 'repaired'
  | 'served'
  | 'paused'
  | 'aborted'
  | 'interrupted'
  | 'unfinished';

/** One line of a run's waterfall. */
export interface PageRow {
  /** An `attempt` heads the rows of one, and a `gap` is time that the axis leaves out. */
  readonly kind: 'attempt' | 'gap' | 'span' | 'model' | 'tool' | 'event';
  readonly depth: number;
  readonly name: string;
  readonly subject?: string | undefined;
  readonly mark?: Mark | undefined;
  /** Where it starts on the axis, which counts the run's time without its gaps. */
  readonly atMs: number;
  readonly durationMs?: number | undefined;
  /** What this row cost, and no other. */
  readonly cost?: Pick<Amounts, 'costUsd' | 'estimatedUsd' | 'unpricedCalls'> | undefined;
  readonly details: readonly (readonly [name: string, value: string])[];
  readonly content?: readonly PageSection[] | undefined;
}

/** A heading in a call's content, such as `Reply`, and what stands under it. */
export interface PageSection {
  readonly heading: string;
  readonly blocks: readonly PageBlock[];
}

export interface PageBlock {
  /** Such as `user` or `tool call refund`. */
  readonly label: string;
  readonly look: 'prose' | 'data' | 'error' | 'note';
  /** A number is the place of a long text, which the page holds once however often it is used. */
  readonly text: string | number;
}
