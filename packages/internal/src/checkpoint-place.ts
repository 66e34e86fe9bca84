/** Where a call stands in a graph that keeps checkpoints. The same task has the same place after a resume. */
export interface CheckpointPlace {
  readonly thread: string;
  /** The id of the checkpoint that the outermost graph's present step started from. */
  readonly checkpoint?: string | undefined;
  /** Tells one run of a subgraph from the others: the tasks around it, outermost first, joined by `|`. */
  readonly graph: string;
  readonly step: number;
  /** Tells the task from the others of its step. */
  readonly task: string;
}
