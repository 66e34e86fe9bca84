import { memorySink, standIns, Tracer } from '@agentrig/trace';
import { loadRecording, Recorder, Replayer } from '@agentrig/trace/replay';
import { expect, test } from 'vitest';
import { APPS } from './streaming-apps.test-support.js';

const KEY = `sk-proj-${'Q7'.repeat(20)}`;
const TEXT = `The key is ${KEY}, so keep it safe. Now enter your password:`;
const CALLING = {
  text: TEXT,
  toolCalls: [{ name: 'refund', arguments: { orderId: KEY, password: 'Q7 Q7 Q7 Q7', amount: 1 } }],
};

test.each(APPS)('a streamed secret stays out of a recording through %s', async (_, app) => {
  const sink = memorySink();
  const tracer = new Tracer(sink);
  const live = await app(tracer, new Recorder(tracer), [CALLING, 'Done.']);
  expect(live).toContain(TEXT);
  expect(JSON.stringify(sink.lines)).not.toMatch(/Q7|7Q|sk-p/);

  const tape = new Replayer(await loadRecording(sink.lines), { onWarning() {} });
  expect(await tape.run(() => app(new Tracer([]), tape, []))).toBe(live.replace(KEY, '[REDACTED]'));
  expect(tape.warnings).toContainEqual(expect.objectContaining({ reason: 'redacted' }));
});

const PERSONAL = 'qzqzq.qzqzq@qzqzq.com, +1 (868) 686-8686 or 4868 6868 6868 6865';

test.each(APPS)('streamed personal data gets stand-ins through %s, and replays', async (_, app) => {
  const redact = standIns({ key: 'a key for the tests' });
  const sink = memorySink();
  const tracer = new Tracer(sink, { redact });
  const toolCalls = [{ name: 'refund', arguments: { orderId: PERSONAL, amount: 1 } }];
  const script = [{ reasoning: PERSONAL, text: `Use ${PERSONAL}.`, toolCalls }, 'Done.'];
  const live = await app(tracer, new Recorder(tracer), script);
  expect(live).toContain(PERSONAL);
  const recording = await loadRecording(sink.lines);
  expect(JSON.stringify(sink.lines)).not.toMatch(/qzq|zqz|868\)|686-8686|[ "]6868[ "]/);

  tracer.event('expected', { text: live });
  for (const options of [{ redact }, {}]) {
    const tape = new Replayer(recording, options);
    expect(await tape.run(() => app(new Tracer([]), tape, []))).toBe(sink.lines.at(-1)?.text);
    expect(tape.warnings).not.toContainEqual(expect.objectContaining({ reason: 'redacted' }));
  }
});
