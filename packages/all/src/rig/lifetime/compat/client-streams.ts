// The stream objects of the OpenAI and Anthropic clients and of the Agents SDK, known by their members.
// One that this file misses is followed as any async iterable, and so only if it is iterated.
// Tested on openai 7.79.0.

import { isPromiseLike, readProperty } from '@agentrig/internal/unknown-values';
import { hasMethod } from '../members.js';

/** A page of a provider's list is iterable too, but is a finished answer. */
export function isPage(iterable: object): boolean {
  return hasMethod(iterable, 'hasNextPage');
}

/** The method that every kind of reading starts with. A client's `Stream` has one of its own. */
export function openerOf(iterable: object): PropertyKey {
  const isClientStream = hasMethod(iterable, 'iterator') && hasMethod(iterable, 'tee');
  return isClientStream ? 'iterator' : Symbol.asyncIterator;
}

/** For a stream that runs whether or not it is iterated: an Agents SDK run, or a client's helper. */
export function ownEndOf(iterable: object): PromiseLike<unknown> | undefined {
  const isHelper = hasMethod(iterable, 'done') && hasMethod(iterable, 'emitted');
  const end = isHelper
    ? (iterable as { done(): unknown }).done()
    : readProperty(iterable, 'completed');
  return isPromiseLike(end) ? end : undefined;
}
