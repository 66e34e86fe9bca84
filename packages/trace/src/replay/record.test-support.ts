import {
  type CallTape,
  loadRecording,
  Recorder,
  Replayer,
  type ReplayOptions,
  type TapeCall,
} from '@agentrig/trace/replay';
import { inMemory } from '../scratch.test-support.js';

export const tool = (input: unknown): TapeCall => ({ kind: 'tool', name: 't', input });

/** Records `program`, and gives the stored text and a replayer of it. */
export async function record(program: (tape: CallTape) => unknown, options?: ReplayOptions) {
  const { tracer, sink, problems } = inMemory();
  const result = await program(new Recorder(tracer));
  const text = JSON.stringify(sink.lines);
  const tape = new Replayer(await loadRecording(JSON.parse(text)), { onWarning() {}, ...options });
  return { result, text, tape, problems };
}
