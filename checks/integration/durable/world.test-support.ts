import { join } from 'node:path';
import { createRig, type JournalStore, type Rig, type RigOptions } from '@agentrig/all';
import { sqliteState } from '@agentrig/all/sql';
import { type ScriptedModel, scriptedModel } from '@agentrig/providers/testing';
import { ask, temporaryFolder, USAGE } from '../rig/agent.test-support.js';

export const TICKET = { id: 'ticket-42', durable: true } as const;

/** A database and a provider that outlive the rigs which stand for processes. */
export interface World {
  readonly state: ReturnType<typeof sqliteState>;
  readonly model: ScriptedModel;
  /** A new process. */
  start(options?: RigOptions): Rig;
  /** Runs `work` in a process that dies when it calls `die`, and resolves once its lease has lapsed. */
  crash(
    work: (rig: Rig, die: () => Promise<never>) => unknown,
    options?: RigOptions,
  ): Promise<void>;
  /** Likewise, but the process dies as it sends its first request. */
  crashInRequest(work: (rig: Rig) => unknown): Promise<void>;
}

/** Answers with its prompt and the number of the request, so that a repeated call shows. */
export function echoModel(): ScriptedModel {
  return scriptedModel(({ body, index }) => {
    const [last] = (body.messages as { content: string }[]).slice(-1);
    return { text: `${last?.content} #${index}`, usage: USAGE };
  });
}

export function newWorld(model: ScriptedModel = echoModel(), common: RigOptions = {}): World {
  const path = join(temporaryFolder(), 'agentrig.db');
  const state = sqliteState(path);
  const start: World['start'] = (options) =>
    createRig({
      state,
      fetch: model,
      retry: { maxAttempts: 1 },
      onEvent() {},
      ...common,
      ...options,
    });
  const crash: World['crash'] = (work, options) =>
    new Promise((resolve, reject) => {
      const { journal, kill } = mortal(state.journal);
      const die = (): Promise<never> => kill().then(resolve).then(never);
      const outlived = (): void => reject(new Error('The run ended before its crash.'));
      const rig = start({ ...options, state: { ...state, journal } });
      Promise.resolve(work(rig, die)).then(outlived, reject);
    });
  function crashInRequest(work: (rig: Rig) => unknown): Promise<void> {
    let onRequest = never;
    const dying: Parameters<typeof crash>[0] = (rig, die) => {
      onRequest = die;
      return work(rig);
    };
    return crash(dying, { fetch: () => onRequest() });
  }
  return { state, model, start, crash, crashInRequest };
}

/** Asks the model, and gives its text. */
export async function say(
  rig: Pick<Rig, 'fetch'>,
  content: string,
  fields: object = {},
): Promise<string> {
  const reply = await ask(rig, { messages: [{ role: 'user', content }], ...fields });
  return (reply as { choices: [{ message: { content: string } }] }).choices[0].message.content;
}

export function never(): Promise<never> {
  return new Promise(() => {});
}

/** After `kill`, nothing more reaches the store, and the run is stalled with what it had committed. */
function mortal(store: JournalStore): { journal: JournalStore; kill(): Promise<void> } {
  let last: Parameters<JournalStore['write']> | undefined;
  let isDead = false;
  const journal: JournalStore = {
    ...store,
    async open(lease, terms) {
      const opened = await store.open(lease, terms);
      if (opened.isOwned) {
        last = [
          lease,
          { offset: opened.entries.length, entries: [], spentUsd: opened.run.spentUsd },
        ];
      }
      return opened;
    },
    write(...args) {
      if (isDead) return never();
      last = args;
      return store.write(...args);
    },
    close: (...args) => (isDead ? never() : store.close(...args)),
  };
  async function kill(): Promise<void> {
    isDead = true;
    if (last) await store.close(last[0], { ...last[1], status: 'stalled' });
  }
  return { journal, kill };
}
