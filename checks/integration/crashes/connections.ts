// Puts each of an attempt's connections across its lifeline.
import type { RigState } from '@agentrig/all';
import type { JournalStore } from '@agentrig/trace';
import { entryNamer, isPoint } from './journal-entries.js';
import { type Lifeline, never } from './lifeline.js';
import type { Send } from './world.js';

/** Names what a call of a store's verb does. */
type Namer = (verb: string, args: readonly unknown[]) => readonly string[];

const READS = new Set(['get', 'list', 'entries', 'inspect', 'listUnknown', 'status']);

export function stateAcross(lifeline: Lifeline, { journal, gate, budgets }: RigState): RigState {
  const nameOnce: Namer = (verb, [id]) => {
    const { toolName = 'keys' } = id as { toolName?: string };
    return [`gate once.${verb} ${toolName}`];
  };
  return {
    journal: journal && journalAcross(lifeline, journal),
    budgets: across(lifeline, budgets, (verb) => [`budget ${verb}`]),
    gate: {
      ...gate,
      once: across(lifeline, gate.once, nameOnce),
      circuits: across(lifeline, gate.circuits, (verb) => [`gate circuits.${verb}`]),
      repeats: across(lifeline, gate.repeats, (verb) => [`gate repeats.${verb}`]),
    },
  };
}

/** Entries that are ready together share a commit, so a write is named after each of its entries. */
function journalAcross(lifeline: Lifeline, store: JournalStore): JournalStore {
  const nameOf = entryNamer();
  const journal = across(lifeline, store, (verb) => [`journal ${verb}`]);
  return {
    ...journal,
    async open(lease, terms) {
      const opened = await journal.open(lease, terms);
      if (opened.isOwned) opened.entries.forEach(nameOf);
      return opened;
    },
    write(lease, write) {
      const names = write.entries
        .map(nameOf)
        .filter(isPoint)
        .map((name) => `journal ${name}`);
      return lifeline.cross(names, () => store.write(lease, write));
    },
  };
}

/**
 * Covers every verb, so that one which a store gains later is swept too. The copy lacks a store's
 * hidden members, through which a dead attempt could keep its place in a queue that all share.
 */
function across<Store extends object>(lifeline: Lifeline, store: Store, nameOf: Namer): Store {
  const members = Object.entries(store).map(([verb, member]) => {
    const call = (...args: unknown[]) =>
      lifeline.cross(READS.has(verb) ? [] : nameOf(verb, args), () => member.apply(store, args));
    return [verb, typeof member === 'function' ? call : member];
  });
  return Object.fromEntries(members);
}

export function sendAcross(lifeline: Lifeline, send: Send): Send {
  return async (path, body) => {
    const [, kind, service] = path.split('/');
    const names = { v1: ['model request'], effects: [`effect ${service}`] }[kind ?? ''] ?? [];
    const response = await lifeline.cross(names, () => send(path, body));
    const isStream = response.headers.get('content-type')?.includes('event-stream');
    return isStream
      ? new Response(response.body?.pipeThrough(relay(lifeline)), response)
      : response;
  };
}

/** Has a point after a stream's third event. It counts events, since a socket may join chunks. */
function relay(lifeline: Lifeline): TransformStream<Uint8Array, Uint8Array> {
  let events = 0;
  return new TransformStream({
    async transform(chunk, controller) {
      for (const piece of Buffer.from(chunk)
        .toString()
        .split(/(?<=\n\n)/)) {
        await lifeline.cross([], () => controller.enqueue(Buffer.from(piece)));
        if (piece.endsWith('\n\n') && ++events === 3) await lifeline.during('model stream');
      }
    },
  });
}

/** The `fetch` that opens sockets. */
export const networkFetch = globalThis.fetch;

const routes = new Map<string, Send>();

// The stacks' clients take only a base URL, so its path says which attempt a request comes from.
globalThis.fetch = async (input, init) => {
  const request = input instanceof Request ? input : undefined;
  const [, id = '', ...path] = new URL(request?.url ?? String(input)).pathname.split('/');
  const body = request && !init?.body ? await request.text() : String(init?.body);
  return routes.get(id)?.(`/${path.join('/')}`, body) ?? never();
};

/** Hands `send` the requests for `baseURL`, until the route is closed. */
export function openRoute(send: Send): { readonly baseURL: string; close(): void } {
  const id = crypto.randomUUID();
  routes.set(id, send);
  return { baseURL: `http://127.0.0.1/${id}/v1`, close: () => void routes.delete(id) };
}
