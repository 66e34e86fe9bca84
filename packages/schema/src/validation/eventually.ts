import { invalidArgument } from '@agentrig/internal/arguments';
import type { Eventually } from './types.js';

/** Goes on at once unless there is something to wait for, so one code path serves all schemas. */
export function andThen<From, To>(
  value: Eventually<From>,
  next: (value: From) => Eventually<To>,
): Eventually<To> {
  return value instanceof Promise ? value.then(next) : next(value);
}

export function allOf<Value>(values: readonly Eventually<Value>[]): Eventually<Value[]> {
  const ready = values.filter((value): value is Value => !(value instanceof Promise));
  return ready.length === values.length ? ready : Promise.all(values);
}

/** For the synchronous functions, where a promise would otherwise read as a pass. */
export function withoutWaiting<Value>(value: Eventually<Value>, method: string): Value {
  if (!(value instanceof Promise)) return value;
  value.catch(() => {});
  throw invalidArgument(
    'The schema answered asynchronously (it has an async refinement, or one that threw). ' +
      `Use await compileSchema(schema).${method}(…), or structuredCall.`,
  );
}
