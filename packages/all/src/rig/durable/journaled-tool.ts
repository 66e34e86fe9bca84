import type { DurableCall, DurableStart } from '@agentrig/gate/internal';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { ExactOutput } from '@agentrig/internal/exact-output';
import { checkpointPlace } from '@agentrig/providers/internal';
import type { RawToolCall, ToolResult } from '@agentrig/tools';
import { JournalError, type RunKey } from '@agentrig/trace';
import { type CallScope, journaledCall, type LiveCall } from '@agentrig/trace/internal';

interface Caller {
  readonly tenant: string | undefined;
  /** The call's scope, if no other run can name it. */
  readonly privateScope: string | undefined;
  readonly exactOutput: ExactOutput | undefined;
  /** Hears that an earlier attempt paused at this call for a person's decision. */
  readonly onSentForApproval: () => void;
}

/** A result as the journal keeps it. */
type KeptResult = ToolResult & { readonly output?: unknown };

/** Stands for a run in the gate's store. */
export function runKeyOf({ tenant, id }: RunKey): string {
  return JSON.stringify([tenant, id]);
}

/** Serves a tool call from the journal, or has the gate make it and commits its result. */
export async function journaledTool(
  scope: CallScope,
  { name, id, arguments: input }: RawToolCall & { readonly name: string },
  caller: Caller,
  gated: (durable: DurableCall, inside: CallScope) => Promise<ToolResult>,
): Promise<ToolResult> {
  const { exactOutput } = caller;
  let isLive = false;
  const kept = await journaledCall<KeptResult>(
    scope,
    {
      kind: 'tool',
      name,
      id,
      input,
      place: checkpointPlace(),
      tenant: caller.tenant === scope.journal.stored.tenant ? undefined : caller.tenant,
      dataIn: ({ data, output = data }) => output,
      onSentForApproval: caller.onSentForApproval,
      failureIn: (result) => (result.success ? undefined : { result, cause: result.cause }),
      withCause: (result, value) => Object.defineProperty(result, 'cause', { value }),
    },
    async (call) => {
      isLive = true;
      const result = await gated(durableCall(scope, call, name, caller), call.inside);
      const output = result.success ? exactOutput?.encode() : undefined;
      return output === undefined ? result : { ...result, output };
    },
  );
  if (kept.output === undefined) return kept;
  const { output, ...result } = kept;
  if (!isLive) exactOutput?.restore(output);
  return result;
}

function durableCall(
  scope: CallScope,
  call: LiveCall,
  toolName: string,
  { tenant, privateScope }: Caller,
): DurableCall {
  const { journal } = scope;
  const { stored, state } = journal;
  const inScope = (key: string): string => JSON.stringify([privateScope, tenant, key]);
  const { start, wait } = call.past ?? {};
  return {
    runKey: runKeyOf(stored),
    // A run that is pruned and started again under its id makes other calls.
    callKey: `${stored.createdAt}.${call.number}`,
    scopeState:
      privateScope === undefined
        ? undefined
        : {
            get: (key) => state.get(inScope(key)),
            set: (key, value) => state.set(inScope(key), value),
          },
    isResumed: journal.isResumed,
    wasInFlight: start !== undefined,
    earlierStart: start?.detail as DurableStart | undefined,
    wasSentForApproval: wait !== undefined,
    beforeStart(detail) {
      const { idempotent, once } = detail;
      call.start({ isIdempotent: idempotent && !once, canRepeat: idempotent || once, detail });
      return call.startsAfter(journal.commit());
    },
    confirmOwner: () => call.startsAfter(journal.confirmOwner()),
    canPause: call.canPause,
    decisionOn: (args) => call.decisionOn(toolName, args),
    pauseUntilResolved: ({ key, args }) =>
      call.pause({ id: crypto.randomUUID(), kind: 'unknown_outcome', toolName, args, key, tenant }),
    stopForStore(cause) {
      const message = `The gate's store failed: ${describeThrown(cause)}. Run '${stored.id}' has stopped, and can be resumed.`;
      return scope.stop(new JournalError('store_failed', message, { cause }));
    },
  };
}
