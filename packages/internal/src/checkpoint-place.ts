/** Where a call stands in a graph that keeps checkpoints. The same task has the same place after a resume. */
export interface CheckpointPlace {
  readonly thread: string;
  /** Tells one run of a subgraph from the others. It is empty for the outermost graph. */
  readonly graph: string;
  readonly step: number;
  /** Tells the task from the others of its step. */
  readonly task: string;
}
