// All that the sweep knows of the journal's format.

interface Entry {
  readonly type: string;
  /** The number of the call that it is about. Only the first entry of a call has its kind and name. */
  readonly call?: number;
  readonly kind?: string;
  readonly name?: string;
  readonly failure?: string;
}

/** Gives a function that names one run's entries, in order, as in `tool start refund`. */
export function entryNamer(): (text: string) => string {
  const calls = new Map<number | undefined, Entry>();
  return (text) => {
    const entry: Entry = JSON.parse(text);
    if (entry.type === 'call') calls.set(entry.call, entry);
    const call = calls.get(entry.call);
    if (!call) return entry.type;
    const outcome = entry.failure ? 'failure' : 'outcome';
    const event = `${call.kind} ${entry.type === 'end' ? outcome : entry.type}`;
    return call.kind === 'tool' ? `${event} ${call.name}` : event;
  };
}

/** The run's state and costs go out with whichever write is next, so their number varies from run to run. */
export function isPoint(name: string): boolean {
  return name !== 'state' && name !== 'cost';
}
