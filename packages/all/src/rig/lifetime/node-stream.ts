// Node's streams are followed in place, through the methods that a subclass would implement.

import type { ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import { readProperty } from '@agentrig/internal/unknown-values';
import { endingFor, OK, type RunEnding } from './lifetime.js';
import { hasMethod, override } from './members.js';
import type { StreamWatch } from './stream-watch.js';

const LEFT: RunEnding = { status: 'aborted', error: undefined };

export function isReadable(value: object): value is Readable {
  return hasMethod(value, '_read') && 'readableEnded' in value;
}

export function followReadable(stream: Readable, watch: StreamWatch): void {
  const { _read: read, _destroy: destroy, push } = stream;
  let isWaiting = false;
  function setWaiting(now: boolean): void {
    if (now && !isWaiting) watch.beginRead();
    if (!now && isWaiting) watch.endRead();
    isWaiting = now;
  }
  setWaiting(stream.readableFlowing === true);

  override(stream, '_read', (size: number) => {
    setWaiting(true);
    watch.inRun(() => read.call(stream, size));
  });
  override(stream, 'push', (chunk: unknown, encoding?: BufferEncoding) => {
    setWaiting(false);
    if (chunk !== null) {
      watch.see(chunk);
      return push.call(stream, chunk, encoding);
    }
    watch.end(OK).then(
      () => push.call(stream, null),
      (error) => stream.destroy(error),
    );
    return false;
  });
  override(stream, '_destroy', (error: Error | null, done: (error?: Error | null) => void) => {
    const ending = error ? endingFor(error) : stream.readableEnded ? OK : LEFT;
    const ended = watch.endQuietly(ending);
    watch.inRun(() => destroy.call(stream, error, (last) => void ended.then(() => done(last))));
  });
  // Its last chunk may have been pushed before the run returned it.
  stream.once('end', () => watch.endQuietly(OK));
}

/** What `stream.pipe(response)` returns. Any other writable, such as stdout, may never close. */
export function isOpenServerResponse(value: object): value is ServerResponse {
  return (
    hasMethod(value, 'writeHead') &&
    readProperty(value, 'writableEnded') === false &&
    !readProperty(value, 'destroyed')
  );
}

export function followServerResponse(response: ServerResponse, watch: StreamWatch): void {
  watch.beginRead();
  response.once('close', () => watch.endQuietly(response.writableEnded ? OK : LEFT));
}
