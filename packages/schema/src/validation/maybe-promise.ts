import { invalidArgument } from '@agentrig/internal/arguments';

/**
 * A promise only when the schema is asynchronous, so that `parseJson` and `validate` can be
 * synchronous. It is always a native promise: `standardValidator` converts any other thenable.
 */
export type MaybePromise<Value> = Value | Promise<Value>;

/** Calls `next` synchronously unless `value` is a promise, so one code path serves all schemas. */
export function andThen<From, To>(
  value: MaybePromise<From>,
  next: (value: From) => MaybePromise<To>,
): MaybePromise<To> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** `Promise.all`, except that it is synchronous when no value is a promise. */
export function allOf<Value>(values: readonly MaybePromise<Value>[]): MaybePromise<Value[]> {
  const ready = values.filter((value): value is Value => !(value instanceof Promise));
  return ready.length === values.length ? ready : Promise.all(values);
}

/** For the synchronous functions, where a promise would otherwise read as a pass. */
export function requireSync<Value>(value: MaybePromise<Value>, method: string): Value {
  if (!(value instanceof Promise)) return value;
  value.catch(() => {});
  throw invalidArgument(
    'The schema answered asynchronously (it has an async refinement, or one that threw). ' +
      `Use await compileSchema(schema).${method}(…), or structuredCall.`,
  );
}
