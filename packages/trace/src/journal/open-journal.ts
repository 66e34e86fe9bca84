import { decodeValue } from '../encoding/decode-value.js';
import { changeAt } from './describe-change.js';
import { RunBusyError, RunCanceledError, RunChangedError } from './errors.js';
import { encodeAlone } from './journal-values.js';
import { askJournal, now } from './lease.js';
import { exactComparison } from './past-calls.js';
import { RunJournal } from './run-journal.js';
import type { JournalStore, RunKey, RunStatus, StoredRun } from './store/journal-store.js';
import { type RunSetup, readSetup, setupText } from './stored-run.js';

/** What the journal itself reads of a run's settings. */
export interface JournalSettings {
  /** What to do if the run differs from its journal. */
  readonly onChange: 'fail' | 'continue';
}

/** How a run is opened. */
interface OpeningTerms<Settings> {
  /** Default: the stored one. */
  readonly input: unknown;
  /** Takes only a run that exists and is `stalled` or `ready`. */
  readonly isRecovery: boolean;
  /** Gives this attempt's settings from the last one's. It may throw to refuse the run. */
  settingsAfter(stored: Settings | undefined): Settings;
}

/** A run that this process now owns, or that has finished and is only served. */
export interface OpenedJournal<Settings> {
  /** Serves and keeps its calls. */
  readonly journal: RunJournal;
  /** As after a resume, also on the first attempt. */
  readonly input: unknown;
  /** As they are now stored. */
  readonly settings: Settings;
}

const RECOVERABLE: readonly RunStatus[] = ['stalled', 'ready'];
const RESUMABLE: readonly RunStatus[] = [...RECOVERABLE, 'paused', 'failed'];

const INPUT_ADVICE =
  "A different input needs a new run id. To continue this run, leave the input out, or pass onChange: 'continue'.";

/** Starts a run or resumes it. A run that is refused is left as it was. */
export async function openJournal<Settings extends JournalSettings>(
  store: JournalStore,
  key: RunKey,
  terms: OpeningTerms<Settings>,
): Promise<OpenedJournal<Settings>> {
  const from = terms.isRecovery ? RECOVERABLE : RESUMABLE;
  const known = await askJournal(() => store.get(key));
  if (known ? known.status === 'canceled' : terms.isRecovery) throw new RunCanceledError(key);
  const isServed = known?.status === 'done' && !terms.isRecovery;
  if (known && !isServed && !from.includes(known.status)) throw new RunBusyError(key);

  const setup = setupAfter(known, terms);
  const { settings } = setup;
  const given = { input: decodeValue(setup.input), settings };
  if (isServed) {
    const entries = await askJournal(() => store.entries(key));
    return { ...given, journal: new RunJournal(known, entries, settings.onChange) };
  }

  const lease = { ...key, owner: crypto.randomUUID() };
  const text = setupText(setup);
  const at = now();
  // A run that another process has created in the meantime has a setup that was not checked.
  const opened = await askJournal(() =>
    store.open(lease, known ? { from } : { from: [], setup: text }),
  );
  if (!opened.isOwned) return openJournal(store, key, terms);
  const newSetup = text === opened.run.setup ? undefined : text;
  const ownership = { store, lease, at, newSetup };
  return {
    ...given,
    journal: new RunJournal(opened.run, opened.entries, settings.onChange, ownership),
  };
}

function setupAfter<Settings extends JournalSettings>(
  run: StoredRun | undefined,
  terms: OpeningTerms<Settings>,
): RunSetup<Settings> {
  const stored = run && readSetup<Settings>(run);
  const settings = terms.settingsAfter(stored?.settings);
  if (stored && terms.input === undefined) return { input: stored.input, settings };
  const input = encodeAlone(terms.input, "run's input");
  if (run && stored && settings.onChange === 'fail') {
    const [difference] = exactComparison().differences(stored.input, input, '$.input');
    const change = difference && changeAt(difference, 'the run', INPUT_ADVICE);
    if (change) throw new RunChangedError(run, change.path, change.explanation);
  }
  return { input, settings };
}
