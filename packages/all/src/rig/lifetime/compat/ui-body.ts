// The body of the AI SDK's UI message stream. A body that throws reaches the browser as a dead
// socket, so this one always ends as the protocol says: with an error part if it failed, and [DONE].
// If the SDK stopped writing each event as one chunk, a failure might get two error parts.
// Tested on ai 6.0.0 and 7.1.5.

import type { StreamWatch } from '../stream-watch.js';
import { DONE, type Source, type Step, watched } from '../web-stream.js';

/** The SDK's own default, since an error's message is not for the browser. */
const ERROR_TEXT = 'An error occurred.';

const EVENTS = {
  error: 'data: {"type":"error"',
  abort: 'data: {"type":"abort"',
  end: 'data: [DONE]\n\n',
} as const;

export function isUiResponse({ headers }: Response): boolean {
  return headers.has('x-vercel-ai-ui-message-stream');
}

/** The SDK writes each event as one chunk, so a chunk's first bytes tell what it is. */
export function uiBody(body: Source<Uint8Array>, watch: StreamWatch): Source<Uint8Array> {
  let hasErrorPart = false;
  let hasEndMark = false;
  let lastEvents: string[] | undefined;

  async function readEvent(): Promise<Step<Uint8Array>> {
    const step = await body.read();
    if (step.done) return step;
    if (startsWith(step.value, EVENTS.error)) {
      hasErrorPart = true;
      watch.see({ type: 'error', errorText: ERROR_TEXT });
    } else if (startsWith(step.value, EVENTS.abort)) {
      watch.see({ type: 'abort' });
    } else if (startsWith(step.value, EVENTS.end)) {
      // It is sent once the run has ended, which may yet add an error.
      hasEndMark = true;
      return readEvent();
    }
    return step;
  }

  const source = watched({ read: readEvent, cancel: (reason) => body.cancel(reason) }, watch);

  async function read(): Promise<Step<Uint8Array>> {
    if (!lastEvents) {
      try {
        const step = await source.read();
        if (!step.done) return step;
        lastEvents = hasEndMark ? [EVENTS.end] : [];
      } catch {
        const errorPart = `data: ${JSON.stringify({ type: 'error', errorText: ERROR_TEXT })}\n\n`;
        lastEvents = hasErrorPart ? [EVENTS.end] : [errorPart, EVENTS.end];
      }
    }
    const event = lastEvents.shift();
    return event === undefined ? DONE : { done: false, value: new TextEncoder().encode(event) };
  }

  return { ...source, read };
}

function startsWith(bytes: Uint8Array, ascii: string): boolean {
  for (let index = 0; index < ascii.length; index++) {
    if (bytes[index] !== ascii.charCodeAt(index)) return false;
  }
  return true;
}
