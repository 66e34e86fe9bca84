// For agentrig's other packages, not for applications.

export { CallScope, LiveCall } from './journal/call-scope.js';
export { journalLayer, reservationLayer } from './journal/journal-layer.js';
export { journaledCall } from './journal/journaled-call.js';
export { askJournal } from './journal/lease.js';
export { type JournalSettings, type OpenedJournal, openJournal } from './journal/open-journal.js';
export { RunJournal } from './journal/run-journal.js';
export { JOURNAL_SCHEMA } from './journal/store/sql/schema.js';
export { decisionText, describeRun } from './journal/stored-run.js';
export { readLines } from './read/read-lines.js';
export { recordsByEnd, recordsOf } from './read/span-joiner.js';
export { argumentsIn } from './replay/comparable-calls.js';
export { HeldRecording } from './replay/held-recording.js';
export { isRunEnd } from './replay/load-recording.js';
export { type Counterpart, type LiveCalls, outputOf, Playback } from './replay/playback.js';
export { checkReplayerOptions } from './replay/replay-options.js';
export {
  type ConversationCall,
  type ConversationStep,
  conversationOf,
} from './report/conversation/conversation.js';
export type { ConversationMessage, MessagePart } from './report/conversation/message.js';
export {
  type RecordedStep,
  recordedConversation,
} from './report/conversation/recorded-conversation.js';
export {
  journalConversation,
  journalFailure,
  journalSpending,
} from './report/runs/read-journal.js';
export {
  type FailureGroup,
  failuresByCause,
  type RunSummary,
  type SummaryStatus,
} from './report/runs/run-summary.js';
export {
  RunsBuilder,
  type RunsBuilderOptions,
  type RunsSummary,
  summarizeRuns,
} from './report/runs/runs-builder.js';
export {
  SPENDING_DIMENSIONS,
  type Spending,
  type SpendingDimension,
  type SpendingRow,
  SpendingTable,
  spendingBy,
  totalSpending,
} from './report/runs/spending.js';
export { runTrees } from './report/span-tree.js';
export { traceLayer } from './trace-layer.js';
