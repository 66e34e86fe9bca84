import { getEventListeners } from 'node:events';
import { describe, expect, it } from 'vitest';
import { anySignal, streamWithAnySignal, untilAborted, withAnySignal } from './signals.js';

const listenersOf = (signal: AbortSignal): number => getEventListeners(signal, 'abort').length;
const idle = (): AbortSignal => new AbortController().signal;

describe('anySignal', () => {
  it.each([0, 1])('follows signal %i with its reason, and then lets go of both', (index) => {
    const controllers = [new AbortController(), new AbortController()] as const;
    const { signal } = anySignal(controllers[0].signal, controllers[1].signal);
    controllers[index]?.abort('why');
    expect(signal?.reason).toBe('why');
    expect(controllers.map((controller) => listenersOf(controller.signal))).toEqual([0, 0]);
  });

  it('makes no signal if there is one to follow, or one has aborted', () => {
    const [only, aborted] = [idle(), AbortSignal.abort()];
    expect(anySignal(undefined, only).signal).toBe(only);
    expect(anySignal(only, only).signal).toBe(only);
    expect(anySignal(only, aborted).signal).toBe(aborted);
  });

  it('shares one listener among many calls, and leaves nothing once they are released', () => {
    const shutdown = new AbortController();
    const joined = Array.from({ length: 50 }, () => anySignal(shutdown.signal, idle()));
    expect(listenersOf(shutdown.signal)).toBe(1);
    for (const { release } of joined) release();
    expect(listenersOf(shutdown.signal)).toBe(0);
    shutdown.abort();
    expect(joined.some(({ signal }) => signal?.aborted)).toBe(false);
  });

  it('is released when a call fails and when a reader leaves a stream', async () => {
    const shutdown = idle();
    const failing = withAnySignal(shutdown, idle(), () => Promise.reject(new Error('down')));
    await expect(failing).rejects.toThrow('down');
    const chunks = streamWithAnySignal(shutdown, idle(), async function* () {
      yield listenersOf(shutdown);
    });
    for await (const whileOpen of chunks) {
      expect(whileOpen).toBe(1);
      break;
    }
    expect(listenersOf(shutdown)).toBe(0);
  });
});

describe('untilAborted', () => {
  it('leaves no listener, though the work never settles', async () => {
    const controller = new AbortController();
    const waiting = untilAborted(new Promise(() => {}), controller.signal);
    controller.abort('why');
    await expect(waiting).rejects.toBe('why');
    expect(listenersOf(controller.signal)).toBe(0);
  });
});
