import type { App } from './app.js';
import type { Desk } from './desk.js';
import type { Model } from './model.js';
import type { Records } from './records.js';

interface Stage {
  readonly app: App;
  readonly model: Model;
  readonly records: Records;
  /** A browser of its own, with the page open as acme. */
  readonly desk: Desk;
  restart(): Promise<void>;
}

/** By title. They run in order, on one database. */
export type Scenarios = Record<string, (stage: Stage) => Promise<void>>;
