// For agentrig's other packages, not for applications.

export { CallScope, type LiveCall } from './journal/call-scope.js';
export { journalLayer, reservationLayer } from './journal/journal-layer.js';
export { journaledCall } from './journal/journaled-call.js';
export { askJournal } from './journal/lease.js';
export { type JournalSettings, type OpenedJournal, openJournal } from './journal/open-journal.js';
export type { RunJournal } from './journal/run-journal.js';
export { JOURNAL_SCHEMA } from './journal/store/sql/schema.js';
export { decisionText, describeRun } from './journal/stored-run.js';
export { argumentsIn } from './replay/comparable-calls.js';
export { isRunEnd } from './replay/load-recording.js';
export { type Counterpart, type LiveCalls, outputOf, Playback } from './replay/playback.js';
export { checkReplayerOptions } from './replay/replay-options.js';
export { traceLayer } from './trace-layer.js';
