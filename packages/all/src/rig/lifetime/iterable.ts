// An async iterable is followed in place, so it stays the object that it was.

import { readProperty } from '@agentrig/internal/unknown-values';
import { isPage, openerOf, ownEndOf } from './compat/client-streams.js';
import { endingFor, OK } from './lifetime.js';
import { hasMethod, override } from './members.js';
import { settlesAtOnce } from './settles-at-once.js';
import type { StreamWatch } from './stream-watch.js';

type Iterator = AsyncIterator<unknown, unknown, unknown>;

export function isAsyncIterable(value: object): value is AsyncIterable<unknown> {
  return hasMethod(value, Symbol.asyncIterator) && !isPage(value);
}

export async function followIterable(
  iterable: AsyncIterable<unknown>,
  watch: StreamWatch,
): Promise<void> {
  if (hasMethod(iterable, 'next')) {
    const methods = watchedIterator(iterable as AsyncIterable<unknown> & Iterator, watch);
    for (const [name, method] of Object.entries(methods)) override(iterable, name, method);
    return;
  }
  const key = openerOf(iterable);
  const open = readProperty(iterable, key) as (...args: unknown[]) => Iterator;
  override(iterable, key, (...args: unknown[]) => {
    const iterator = watch.inRun(() => open.apply(iterable, args));
    const watched = { ...watchedIterator(iterator, watch), [Symbol.asyncIterator]: () => watched };
    return watched;
  });

  const end = ownEndOf(iterable);
  if (!end) return;
  watch.beginRead();
  await settlesAtOnce(end.then(() => OK, endingFor).then((ending) => watch.endQuietly(ending)));
}

function watchedIterator(iterator: Iterator, watch: StreamWatch): Iterator {
  const next = iterator.next.bind(iterator);
  const leave = iterator.return?.bind(iterator);
  const interrupt = iterator.throw?.bind(iterator);
  return {
    next: (...args) => watch.read(() => next(...args)),
    async return(value) {
      try {
        // A generator's `finally` is still a part of the run.
        return await watch.inRun(() => leave?.(value) ?? { done: true, value });
      } finally {
        await watch.cancel();
      }
    },
    ...(interrupt && { throw: (error) => watch.read(() => interrupt(error)) }),
  };
}
