// One pass over a recording. `Replayer` is its public face, and a rig also has it let calls go live.

import { mustBe } from '@agentrig/internal/arguments';
import { type ChunkSource, type Ending, observeStream } from '@agentrig/internal/observe-stream';
import { RULES_VERSION } from '@agentrig/internal/rules-version';
import { decodeValue } from '../encoding/decode-value.js';
import { encodeValue } from '../encoding/encode-value.js';
import { FinishingOrder } from '../finishing-order.js';
import { createRedactor } from '../redactor.js';
import { ComparableCalls } from './comparable-calls.js';
import {
  type Comparable,
  differentOutcome,
  isSameTarget,
  missingCall,
  pastTheEnd,
  unanswerableCall,
  unmatchedCall,
  unreadableReply,
} from './describe-divergence.js';
import { secretHint } from './lookalikes.js';
import { withKeyAdvice } from './missing-key.js';
import { type PendingCall, PendingCalls } from './pending-calls.js';
import { type CallTape, checkTapeCall, type TapeCall } from './recorder.js';
import type { RecordedCall, Recording } from './recording.js';
import { type ReplayDivergenceError, ReplayStalledError } from './replay-errors.js';
import { type LogEntry, ReplayLog } from './replay-log.js';
import { checkReplayerOptions, type ReplayOptions } from './replay-options.js';
import { ASKER, hasFailed, ReplyOrder } from './reply-order.js';

/** What a replay does not take from its recording. */
export interface LiveCalls {
  /** Models are really asked, so any recorded call may be left out. */
  readonly hasLiveModel: boolean;
  /** Whether a tool's recorded calls may be left out. */
  mayLeaveOut(toolName: string): boolean;
}

/** What the recording has for a call that is made again. */
export interface Counterpart {
  /** The recorded call that matches, if one does. */
  readonly call?: RecordedCall | undefined;
  /** Returns or throws as that call did. */
  readonly outcome?: (() => unknown) | undefined;
  /** Ends the replay, because the call needs a result that the recording lacks. */
  diverge(): Error;
}

/** A call that has been looked up and logged. */
interface BegunCall {
  readonly wanted: Comparable;
  readonly entry: LogEntry;
  readonly match: PendingCall | undefined;
}

/** The parts of a tool's result that say how it ended. */
const ENDING_PATHS = ['$.success', '$.reason'];

/** Answers a program's calls from a recording, and notes how they differ from it. */
export class Playback implements CallTape {
  readonly rulesVersion: number;
  /** The calls that have been made. */
  readonly log: ReplayLog;
  readonly #live: LiveCalls | undefined;
  readonly #comparable: ComparableCalls;
  readonly #pending: PendingCalls;
  readonly #finishing: FinishingOrder<RecordedCall>;
  /** Absent unless model calls match by order. */
  readonly #replies: ReplyOrder | undefined;
  readonly #isCutOff: boolean;
  readonly #lacksKey: boolean;
  #hasReachedCut = false;
  #modelCallsLeft: number;
  #divergence: ReplayDivergenceError | undefined;
  /** The live calls that matched no recorded one. Each takes the place of a recorded call to its tool. */
  readonly #replacements: Comparable[] = [];
  /** The first tool call that ended another way. No later prompt may be there to show it. */
  #changedEnding: ReplayDivergenceError | undefined;
  /** How the latest call to a live model ended. An agent may swallow its failure. */
  #liveEnding: Ending | undefined;

  constructor(recording: Recording, options: ReplayOptions, live?: LiveCalls) {
    checkReplayerOptions(options);
    if (!Array.isArray(recording?.calls))
      throw mustBe('recording', 'what loadRecording resolves to', recording);
    const { rulesVersion = 1, isCutOff = false } = recording;
    const calls = recording.calls.filter(({ kind }) => kind !== 'model' || !live?.hasLiveModel);
    const modelCalls = calls.filter(({ kind }) => kind === 'model');
    const ignoredKeys = new Set(options.ignore);
    // A live model's replies are judged as they would be in a run.
    this.rulesVersion = live?.hasLiveModel ? RULES_VERSION : rulesVersion;
    this.log = new ReplayLog(options.onWarning);
    this.#live = live;
    this.#isCutOff = isCutOff;
    this.#modelCallsLeft = modelCalls.length;
    this.#replies = options.match === 'order' ? new ReplyOrder(modelCalls) : undefined;
    const redactor = createRedactor(options.redact ?? recording.isRedacted, recording);
    this.#lacksKey = recording.standInKeyCheck !== undefined && !redactor.standIns;
    this.#comparable = new ComparableCalls({
      redactor,
      rulesVersion,
      ignoredKeys,
      normalize: options.normalize,
      parsesArguments: live !== undefined,
    });
    this.#finishing = new FinishingOrder(
      calls.filter(({ chunks }) => !chunks),
      ({ endSeq }) => endSeq ?? Number.MAX_SAFE_INTEGER,
    );
    this.#pending = new PendingCalls(
      calls.map((call) => ({ ...this.#comparable.of(call, !!call.chunks), recorded: call })),
      ignoredKeys,
    );
  }

  /** The first call that did not match, if there was one. */
  get divergence(): ReplayDivergenceError | undefined {
    return this.#divergence;
  }

  /** Whether a model may be asked again, after the call that has just been answered. */
  get hasModelCallsLeft(): boolean {
    return this.#modelCallsLeft > 0 || this.#live?.hasLiveModel === true;
  }

  async call<Output>(call: TapeCall, live?: () => Output | PromiseLike<Output>): Promise<Output> {
    const begun = this.#begin(call, false);
    if (live && this.#goesLive(call)) {
      return logged(begun.entry, 'live', live, (ending) => {
        this.#liveEnding = ending;
      });
    }
    const recorded = this.#serve(call, begun);
    await this.#finishing.turnOf(recorded);
    return outcomeOf(recorded) as Output;
  }

  stream<Chunk>(call: TapeCall, live?: () => ChunkSource<Chunk>): AsyncIterableIterator<Chunk> {
    if (live && this.#goesLive(call)) return this.#liveStream(call, live);
    // Matched now, as it was recorded when it was opened and not when it was first read.
    const taken = (async () => this.#serve(call, this.#begin(call, true)))();
    taken.catch(() => {});
    return (async function* () {
      const recorded = await taken;
      for (const chunk of recorded.chunks ?? []) yield copy(chunk) as Chunk;
      outcomeOf(recorded);
    })();
  }

  /** Has `work` make the call again, and lists how its outcome differs from the recorded one. */
  async redo<Output>(
    call: TapeCall,
    source: 'policies' | 'live',
    work: (counterpart: Counterpart) => Promise<Output>,
  ): Promise<Output> {
    const begun = this.#begin(call, false);
    const { wanted, entry, match } = begun;
    const recorded = match?.recorded;
    if (recorded && source === 'policies') this.#warnOfFlaws(recorded, wanted);
    const output = await logged(entry, source, () =>
      work({
        call: recorded,
        outcome: recorded && (() => this.#noteCut(recorded, source)),
        diverge: () => this.#diverge(begun),
      }),
    );
    if (!recorded) {
      const whole = { path: '$', recorded: undefined, actual: wanted.input };
      this.log.addDifferences(call, 'unrecorded_call', [whole]);
      if (source === 'live') this.#replacements.push(wanted);
      return output;
    }
    const [before, now] = [recorded.value, output].map((value) => this.#comparable.ofValue(value));
    const found = [...this.#pending.comparison.differences(before, now)];
    const ending = found.find(({ path }) => ENDING_PATHS.includes(path));
    this.#changedEnding ??= ending && differentOutcome(wanted, ending);
    this.log.addDifferences(call, 'different_outcome', found);
    await this.#finishing.turnOf(recorded);
    return output;
  }

  /** Throws if the replay diverged, if its live model failed, or if a call that it must make was never made. */
  finish(): void {
    if (this.#divergence) throw this.#divergence;
    if (this.#liveEnding?.status === 'error') throw this.#liveEnding.error;
    if (this.#changedEnding && !this.#replies && !this.#live?.hasLiveModel)
      throw this.#changedEnding;
    for (const wanted of this.#replacements.splice(0)) {
      const replaced = this.#pending.list().find((call) => isSameTarget(call, wanted));
      if (replaced) this.#leaveOut(replaced);
    }
    for (const call of this.#pending.list()) if (this.#mayBeLeftOut(call)) this.#leaveOut(call);
    const [first, ...others] = this.#pending.list();
    if (first) throw missingCall(first, others.length + 1);
  }

  #begin(call: TapeCall, isStream: boolean): BegunCall {
    if (this.#divergence) throw this.#divergence;
    checkTapeCall(call);
    const wanted = this.#comparable.of(call, isStream);
    const match = this.#pending.take(wanted, () => secretHint(encodeValue(call.input)));
    return { wanted, match, entry: this.log.begin(call, wanted.givenInput) };
  }

  #serve(call: TapeCall, begun: BegunCall): RecordedCall {
    const { wanted, entry } = begun;
    const recorded = (begun.match ?? this.#takeInOrder(call, wanted))?.recorded;
    if (!recorded) throw this.#diverge(begun);
    if (recorded.kind === 'model') this.#countReply(recorded);
    this.#hasReachedCut ||= recorded.outcome === 'unfinished';
    this.#warnOfFlaws(recorded, wanted);
    entry.source = 'recording';
    entry.outcome = recorded.outcome;
    entry.readOutput = () => copy(outputOf(recorded));
    return recorded;
  }

  #takeInOrder(call: TapeCall, wanted: Comparable): PendingCall | undefined {
    const asker = ASKER.readFrom(call);
    // The embedding of another text, or another image, would be no answer at all.
    if (!this.#replies || call.kind !== 'model' || (asker && !asker.contentOf)) return undefined;
    const pending = this.#pending.list().filter(({ kind }) => kind === 'model');
    const [match, ...rivals] = this.#replies.choose(wanted, pending, asker);
    if (!match) {
      const next = pending.find(({ recorded }) => !hasFailed(recorded));
      this.#divergence = next && unreadableReply(wanted, next);
      return undefined;
    }
    this.#pending.remove(match);
    const { comparison } = this.#pending;
    if (rivals.some(({ input }) => !comparison.isSame(input, match.input)))
      this.log.warnOfGuessedReply(call);
    if (match.name !== wanted.name) {
      const names = { path: '$', recorded: match.name, actual: wanted.name };
      this.log.addDifferences(call, 'different_model', [names]);
    }
    const found = [...comparison.differences(match.input, wanted.input)];
    const besidesModel = found.filter(({ path }) => path !== '$.model');
    this.log.addDifferences(call, 'different_input', besidesModel);
    return match;
  }

  /** By order, the failed attempts that led up to a reply are not kept for a later call. */
  #countReply(reply: RecordedCall): void {
    this.#modelCallsLeft--;
    if (!this.#replies || hasFailed(reply)) return;
    for (const call of this.#pending.list()) {
      if (call.kind !== 'model') continue;
      const { startSeq = 0 } = call.recorded;
      if (!hasFailed(call.recorded) || startSeq > (reply.startSeq ?? 0)) return;
      if (this.#replies.isParallel(call.recorded)) return;
      this.#leaveOut(call);
    }
  }

  #mayBeLeftOut({ kind, name, recorded }: PendingCall): boolean {
    if (kind === 'model') return this.#replies !== undefined && hasFailed(recorded);
    return Boolean(this.#live?.hasLiveModel || (kind === 'tool' && this.#live?.mayLeaveOut(name)));
  }

  #leaveOut(call: PendingCall): void {
    this.#pending.remove(call);
    if (call.kind === 'model') this.#modelCallsLeft--;
    const whole = { path: '$', recorded: call.input, actual: undefined };
    this.log.addDifferences(call, 'missing_call', [whole]);
  }

  #noteCut(recorded: RecordedCall, source: LogEntry['source']): unknown {
    this.#hasReachedCut ||= source !== 'live' && recorded.outcome === 'unfinished';
    return outcomeOf(recorded);
  }

  #diverge({ wanted, entry, match }: BegunCall): ReplayDivergenceError {
    entry.source = 'none';
    if (this.#divergence) return this.#divergence;
    const error = this.#explain(wanted, match);
    this.#divergence = this.#lacksKey ? withKeyAdvice(error) : error;
    return this.#divergence;
  }

  #explain(wanted: Comparable, match: PendingCall | undefined): ReplayDivergenceError {
    if (match) return unanswerableCall(wanted, 'refused');
    const remaining = this.#pending.list();
    if (this.#isCutOff && (remaining.length === 0 || this.#hasReachedCut))
      return pastTheEnd(wanted);
    const error = unmatchedCall(wanted, remaining, this.#pending.comparison);
    if (!this.#live || wanted.kind !== 'tool') return error;
    return unanswerableCall(wanted, error.reason === 'different_input' ? error : 'unrecorded');
  }

  #goesLive(call: TapeCall): boolean {
    return this.#live?.hasLiveModel === true && call.kind === 'model';
  }

  #liveStream<Chunk>(call: TapeCall, live: () => ChunkSource<Chunk>): AsyncIterableIterator<Chunk> {
    const chunks: Chunk[] = [];
    let entry: LogEntry | undefined;
    const open = (): ChunkSource<Chunk> => {
      entry = this.#begin(call, true).entry;
      entry.source = 'live';
      return live();
    };
    return observeStream(open, {
      onChunk: (chunk) => void chunks.push(chunk),
      onEnd: (ending) => {
        this.#liveEnding = ending;
        if (entry) logEnding(entry, ending, chunks);
      },
    });
  }

  #warnOfFlaws(recorded: RecordedCall, wanted: Comparable): void {
    this.log.warnOfFlaws(recorded, 'redacted', recorded.redacted);
    this.log.warnOfFlaws(recorded, 'lost', recorded.lost);
    this.log.warnOfFlaws(recorded, 'uncompared', wanted.uncompared);
  }
}

/** What a recorded call gave: its result, its error or its chunks. */
export function outputOf(call: RecordedCall): unknown {
  return (hasFailed(call) ? undefined : call.chunks) ?? call.value;
}

async function logged<Output>(
  entry: LogEntry,
  source: LogEntry['source'],
  work: () => Output | PromiseLike<Output>,
  onEnd?: (ending: Ending) => void,
): Promise<Output> {
  entry.source = source;
  try {
    const output = await work();
    logEnding(entry, { status: 'ok' }, output);
    onEnd?.({ status: 'ok' });
    return output;
  } catch (error) {
    if (entry.source !== 'none') logEnding(entry, { status: 'error', error }, undefined);
    onEnd?.({ status: 'error', error });
    throw error;
  }
}

function logEnding(entry: LogEntry, ending: Ending, output: unknown): void {
  const stored = encodeValue('error' in ending ? ending.error : output);
  entry.outcome = ending.status;
  entry.readOutput = () => decodeValue(stored);
}

function outcomeOf(call: RecordedCall): unknown {
  if (call.outcome === 'ok') return copy(call.value);
  throw call.outcome === 'error' || call.outcome === 'aborted'
    ? copy(call.value)
    : new ReplayStalledError(call);
}

/** Programs change what they are given, and a recording may be replayed again. */
function copy(value: unknown): unknown {
  return decodeValue(encodeValue(value));
}
