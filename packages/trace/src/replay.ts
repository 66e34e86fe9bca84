export { type LoadRecordingOptions, loadRecording } from './replay/load-recording.js';
export type { CallTape, TapeCall } from './replay/recorder.js';
export { Recorder } from './replay/recorder.js';
export type { RecordedCall, RecordedOutcome, Recording } from './replay/recording.js';
export {
  type ReplayDivergence,
  ReplayDivergenceError,
  ReplayStalledError,
} from './replay/replay-errors.js';
export type { ReplayDifference, ReplayedCall } from './replay/replay-log.js';
export type { ReplayOptions, ReplayWarning } from './replay/replay-options.js';
export { Replayer } from './replay/replayer.js';
