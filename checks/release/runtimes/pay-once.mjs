// Usage: RUNTIME pay-once.mjs FILE [bun:sqlite | node:sqlite | commonjs]
// Pays one refund through a SQLite file, and prints whether it was a repeat.
import { createRequire } from 'node:module';
import { argv } from 'node:process';
import { createRig } from '@agentrig/all';
import * as esm from '@agentrig/all/sql';

const [file, way] = argv.slice(2);
const { sqliteState } =
  way === 'commonjs' ? createRequire(import.meta.url)('@agentrig/all/sql') : esm;
const driver = way?.endsWith(':sqlite') && (await import(way));
const state = sqliteState(driver ? new (driver.Database ?? driver.DatabaseSync)(file) : file);

const rig = createRig({ state, gate: { tools: { refund: { once: () => 'A1' } } } });
const result = await rig.run(() => rig.gate.guard({ name: 'refund', execute: () => 'paid' }, {}));
console.log(result.error ?? (result.repeated ? 'repeated' : result.data));
