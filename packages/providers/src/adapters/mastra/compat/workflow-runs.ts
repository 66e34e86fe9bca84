// How an agent runs one of its `workflows` as a tool: it creates a run, starts or streams that, and
// shows the model the result and the run's id. Tested on @mastra/core 1.85.0.

import { overriding } from '../../overriding.js';

interface Step {
  readonly suspendSchema?: unknown;
  readonly resumeSchema?: unknown;
  /** Those of a workflow, which may be a step of another. */
  readonly steps?: Readonly<Record<string, Step>> | undefined;
}

/** What is used of a Mastra workflow. */
export interface Workflow extends Step {
  readonly description?: unknown;
  createRun(options?: unknown): Promise<WorkflowRun>;
}

interface WorkflowInput {
  readonly inputData?: unknown;
  readonly initialState?: unknown;
}

/** What a workflow's run resolves to. */
export interface WorkflowEnding {
  readonly status: string;
  readonly result?: unknown;
  readonly error?: unknown;
}

interface WorkflowRun {
  start(input: WorkflowInput): Promise<WorkflowEnding>;
  stream(input: WorkflowInput): {
    readonly fullStream: AsyncIterable<unknown>;
    readonly result: Promise<WorkflowEnding>;
  };
  cancel(): Promise<void>;
}

/** Wraps one run. `start` runs the workflow to its end, unless the signal cancels it. */
type Around = (
  input: WorkflowInput,
  start: (signal: AbortSignal | undefined) => Promise<WorkflowEnding>,
) => Promise<WorkflowEnding>;

/** Whether one of its steps declares that it may. */
export function canSuspend({ steps = {} }: Step): boolean {
  return Object.values(steps).some(
    (step) => Boolean(step.suspendSchema ?? step.resumeSchema) || canSuspend(step),
  );
}

/** The workflow with `around` around each run that an agent starts. */
export function workflowAround(workflow: Workflow, description: object, around: Around): Workflow {
  return overriding(workflow, {
    description,
    // The result may come with the notice of a repeat or a cut.
    outputSchema: undefined,
    createRun: async (options: unknown) => runAround(await workflow.createRun(options), around),
  });
}

function runAround(run: WorkflowRun, around: Around): WorkflowRun {
  async function endingOf(
    input: WorkflowInput,
    start: () => Promise<WorkflowEnding>,
  ): Promise<WorkflowEnding> {
    const ending = await around(input, (signal) => {
      const cancel = (): void => void run.cancel().catch(() => {});
      signal?.addEventListener('abort', cancel);
      return start().finally(() => signal?.removeEventListener('abort', cancel));
    });
    // Mastra shows the steps in place of a result that is empty.
    return Object.assign({ steps: {} }, ending);
  }
  function stream(input: WorkflowInput): object {
    let events: ReadableStreamDefaultController<unknown> | undefined;
    const fullStream = new ReadableStream({
      start(controller) {
        events = controller;
      },
      cancel() {
        events = undefined;
      },
    });
    const result = endingOf(input, async () => {
      const live = run.stream(input);
      for await (const event of live.fullStream) events?.enqueue(event);
      return live.result;
    }).finally(() => {
      events?.close();
      events = undefined;
    });
    // Mastra awaits it only after the stream.
    result.catch(() => {});
    return { fullStream, result };
  }
  return overriding(run, {
    // The id is random, and would make the next prompt differ from the recorded one.
    runId: '',
    start: (input: WorkflowInput) => endingOf(input, () => run.start(input)),
    stream,
  });
}
