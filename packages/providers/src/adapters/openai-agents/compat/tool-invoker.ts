// Takes a function tool's `invoke` apart. `tool()` closes over the parser, `execute` and the
// `errorFunction`, and a gate needs each by itself: checked arguments before the tool runs, and a
// throw as a throw. All three are reached through the `details` that `invoke` is given:
//
// - It passes the parsed arguments to a callback there, just before `execute`. If that throws,
//   `execute` does not run.
// - It skips the `errorFunction` if `details.signal` says that the tool has timed out. `execute` reads
//   the same property, so that answer is given only to the one place in the SDK that asks after a
//   throw. The place is learned from a dry run.
//
// A tool of our own shows whether this holds before any of the application's is touched, and calls
// fail with an error if it does not. Tested on @openai/agents 0.20.0.

import { readProperty } from '@agentrig/internal/unknown-values';
import type { FunctionTool, RunContext } from '@openai/agents';
import { requireAgentsSdk, unsupportedSdk } from './installed-sdk.js';

/** What the SDK tells a tool of its call. */
type CallDetails = NonNullable<Parameters<FunctionTool['invoke']>[2]>;

/** One call, as `invoke` gets it. */
export interface ToolCallInput {
  readonly context: RunContext;
  readonly input: string;
  readonly details: CallDetails;
}

type Parsed =
  | { readonly success: true; readonly value: unknown }
  | { readonly success: false; readonly error: unknown };

interface Hooks {
  /** Replaces the runner's callback for the parsed arguments. */
  readonly onParsed?: (value: unknown) => never;
  /** Whether the code at this place is to be told that the tool has timed out. */
  readonly hasTimedOut?: (place: string) => boolean;
}

interface SdkFacts {
  /** The place that reads `details.signal` after a throw. */
  readonly afterThrow: string;
  /** What the default `errorFunction` says. */
  readonly defaultFailure: unknown;
}

const PARSED_CALLBACK = 'openai.agents.functionToolParsedInputCallback';
const TIMEOUT_IS_ENFORCED = 'functionToolTimeoutAlreadyEnforced';

let sample: FunctionTool | undefined;
let checked: Promise<SdkFacts> | undefined;

/** The steps of one function tool. */
export class ToolInvoker {
  /** Otherwise its `invoke` is the application's own, and only a real call may reach it. */
  readonly isMadeBySdk: boolean;
  /** Whether the application gave `tool()` a function as `needsApproval`. */
  readonly hasApprovalPolicy: boolean;
  readonly #tool: FunctionTool;

  constructor(tool: FunctionTool) {
    const { invoke, needsApproval } = sampleTool();
    this.#tool = tool;
    this.isMadeBySdk = String(tool.invoke) === String(invoke);
    this.hasApprovalPolicy =
      this.isMadeBySdk && String(tool.needsApproval) !== String(needsApproval);
  }

  /** What the tool's own schema makes of this JSON. The tool does not run. */
  async parse(input: string): Promise<Parsed> {
    if (!this.isMadeBySdk) return { success: true, value: JSON.parse(input) };
    await checkSdk();
    return (await dryRun(this.#tool, input)).parsed;
  }

  /** Runs the tool with no time limit, and rejects with what it throws. */
  async run({ context, input, details }: ToolCallInput): Promise<unknown> {
    const { afterThrow, defaultFailure } = await checkSdk();
    let hasThrown = false;
    const hasTimedOut = (place: string): boolean => {
      if (place !== afterThrow) return hasThrown;
      // The SDK reads the signal a few more times in the same expression.
      hasThrown = true;
      queueMicrotask(() => {
        hasThrown = false;
      });
      return true;
    };
    const output = await this.#tool.invoke(context, input, hooked(details, { hasTimedOut }));
    // An `invoke` of the application's may call one of the SDK's without these details.
    if (output === defaultFailure) throw new Error(String(output));
    return output;
  }

  /**
   * What the application's `errorFunction` makes of `error`, or nothing if it has left that to the
   * SDK. Rejects with `error` if the tool is one whose failures end the run.
   */
  async report(error: unknown, call: ToolCallInput): Promise<{ output: unknown } | undefined> {
    if (!this.isMadeBySdk) {
      const { errorFunction, outputSchema } = this.#tool;
      if (errorFunction) return { output: await errorFunction(call.context, error, call.details) };
      if (outputSchema) throw error;
      return undefined;
    }
    const { defaultFailure } = await checkSdk();
    const output = await failWith(this.#tool, error, call);
    return output === defaultFailure ? undefined : { output };
  }
}

function sampleTool(): FunctionTool {
  sample ??= requireAgentsSdk().tool({
    name: 'sample',
    description: '',
    parameters: { type: 'object', properties: {}, required: [], additionalProperties: false },
    execute: () => 'It ran.',
  }) as FunctionTool;
  return sample;
}

/** Rejects unless a dry run works. */
function checkSdk(): Promise<SdkFacts> {
  checked ??= dryRun(sampleTool(), '{}').then(async ({ afterThrow }) => {
    const call = { context: new (requireAgentsSdk().RunContext)(), input: '{}', details: {} };
    return { afterThrow, defaultFailure: await failWith(sampleTool(), undefined, call) };
  });
  return checked;
}

async function dryRun(
  tool: FunctionTool,
  input: string,
): Promise<{ parsed: Parsed; afterThrow: string }> {
  const places: string[] = [];
  let parsed: Parsed | undefined;
  const details = hooked(
    {},
    {
      onParsed(value) {
        parsed = { success: true, value };
        throw parsed;
      },
      hasTimedOut: (place) => places.push(place) > 0,
    },
  );
  const context = new (requireAgentsSdk().RunContext)();
  const [ending] = await Promise.allSettled([tool.invoke(context, input, details)]);
  const [afterThrow, next] = places;
  // Two places that read the same show that this runtime cannot tell places apart.
  if (ending.status === 'fulfilled' || !afterThrow || afterThrow === next) {
    throw unsupportedSdk('does not show when a tool throws, at least in this runtime');
  }
  return { parsed: parsed ?? { success: false, error: ending.reason }, afterThrow };
}

function failWith(tool: FunctionTool, error: unknown, call: ToolCallInput): Promise<unknown> {
  const onParsed = (): never => {
    throw error;
  };
  return tool.invoke(call.context, call.input, hooked(call.details, { onParsed }));
}

/** The SDK does not export the two symbols, so a proxy knows them by their descriptions. */
function hooked(details: CallDetails, { onParsed, hasTimedOut }: Hooks): CallDetails {
  function get(target: CallDetails, key: string | symbol): unknown {
    const description = typeof key === 'symbol' ? key.description : undefined;
    if (description === TIMEOUT_IS_ENFORCED) return true;
    if (description === PARSED_CALLBACK && onParsed) return onParsed;
    if (key === 'signal' && hasTimedOut?.(callerOf(get))) return timedOutSignal();
    return readProperty(target, key);
  }
  return new Proxy(details, { get });
}

/**
 * Where the code that called `callee` is. On V8 the answer does not depend on the application's
 * `stackTraceLimit`, nor on source maps, which can give several places one position.
 */
function callerOf(callee: (...args: never[]) => unknown): string {
  const { stackTraceLimit, prepareStackTrace } = Error;
  const trace: { stack?: string } = {};
  Reflect.set(Error, 'stackTraceLimit', 1);
  Reflect.set(Error, 'prepareStackTrace', (_: Error, [frame]: unknown[]) => String(frame));
  try {
    Error.captureStackTrace(trace, callee);
    return trace.stack?.split('\n', 2).join() ?? '';
  } finally {
    Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
    Reflect.set(Error, 'prepareStackTrace', prepareStackTrace);
  }
}

function timedOutSignal(): AbortSignal {
  const { ToolTimeoutError } = requireAgentsSdk();
  return AbortSignal.abort(new ToolTimeoutError({ toolName: '', timeoutMs: 0 }));
}
