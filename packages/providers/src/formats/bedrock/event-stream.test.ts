import { BedrockRuntimeClient } from '@aws-sdk/client-bedrock-runtime';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FrameSplitter } from '../../stream/framing.js';
import { awsEventStream } from './event-stream.js';

// The client is never used to send. Its marshaller is Smithy's own codec.
const smithy = new BedrockRuntimeClient({ region: 'us-east-1', defaultsMode: 'standard' }).config
  .eventStreamMarshaller;

interface NamedEvent {
  name: string;
  text: string;
}

const events = fc.array(
  fc.record({
    name: fc.constantFrom('contentBlockDelta', 'chunk', 'throttlingException'),
    text: fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }),
  }),
  { minLength: 1, maxLength: 4 },
);

async function smithyFrames(list: NamedEvent[]): Promise<Buffer[]> {
  const header = (value: string) => ({ type: 'string' as const, value });
  async function* source() {
    yield* list;
  }
  const encoded: AsyncIterable<Uint8Array> = smithy.serialize(source(), ({ name, text }) => {
    const kind = name.endsWith('Exception') ? 'exception' : 'event';
    return {
      headers: {
        ':message-type': header(kind),
        [`:${kind}-type`]: header(name),
        ':content-type': header('application/json'),
      },
      body: Buffer.from(JSON.stringify({ text })),
    };
  });
  const frames: Buffer[] = [];
  for await (const frame of encoded) if (frame.length > 0) frames.push(Buffer.from(frame));
  return frames;
}

/** The pieces share one buffer, as those of a reader that reuses its own do. */
function* piecesOf(body: Buffer, size: number): Generator<Uint8Array> {
  const buffer = Buffer.alloc(size);
  for (let start = 0; start < body.length; start += size) {
    yield buffer.subarray(0, body.copy(buffer, 0, start));
  }
}

it('writes the same bytes as Smithy, checksums included', () =>
  fc.assert(
    fc.asyncProperty(events, async (list) => {
      const frames = list.map(({ name, text }) =>
        awsEventStream.encode(JSON.stringify({ text }), name),
      );
      expect(frames.map((frame) => Buffer.from(frame))).toEqual(await smithyFrames(list));
    }),
  ));

it('splits and reads what Smithy writes, in pieces of any size', () =>
  fc.assert(
    fc.asyncProperty(events, fc.integer({ min: 1, max: 400 }), async (list, size) => {
      const frames = await smithyFrames(list);
      const decoded: unknown[] = [];
      const decoder = awsEventStream.decoder((event) => decoded.push(event));
      const splitter = new FrameSplitter(awsEventStream.endFinder());
      const split: Uint8Array[] = [];
      for (const piece of piecesOf(Buffer.concat(frames), size)) {
        decoder.push(piece);
        split.push(...splitter.push(Buffer.from(piece)));
      }

      expect(decoded).toEqual(list.map(({ name, text }) => ({ [name]: { text } })));
      expect(split.map((frame) => Buffer.from(frame))).toEqual(frames);
    }),
  ));

it.each([
  ['an HTML page', Buffer.from('<html>Bad gateway</html>')],
  ['a frame that is shorter than its prelude', Buffer.alloc(12)],
  ['a payload that is not JSON', awsEventStream.encode('{', 'chunk')],
])('refuses %s without waiting for more', (_, bytes) => {
  expect(() => awsEventStream.decoder(() => {}).push(bytes)).toThrow('not an AWS event');
});
