/** A value that one package leaves on an object for another, which may be of any release. */
export interface Mark<Value> {
  readFrom(holder: unknown): Value | undefined;
  /** The properties that carry `value`, to be spread into the holder or assigned to it. */
  with(value: Value): Readonly<Record<symbol, Value>>;
}

/**
 * A mark under the registered symbol `agentrig.<name>.v1`. A value of another shape needs another
 * version. Release 0.1.0 has the same shapes under keys with no version, so both keys are used.
 */
export function defineMark<Value>(name: string): Mark<Value> {
  const key = Symbol.for(`agentrig.${name}.v1`);
  const firstReleaseKey = Symbol.for(`agentrig.${name}`);
  return {
    readFrom(holder) {
      const marked = holder as Readonly<Record<symbol, Value>> | null | undefined;
      return marked?.[key] ?? marked?.[firstReleaseKey];
    },
    with: (value) => ({ [key]: value, [firstReleaseKey]: value }),
  };
}
