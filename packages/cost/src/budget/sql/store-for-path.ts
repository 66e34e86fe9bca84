import type { Database } from '@agentrig/internal/sql/database';
import { inodeOf } from '@agentrig/internal/sql/sqlite-file';
import type { BudgetStore } from '../budget-store.js';

interface KnownStore {
  /** Weak, so that the file is closed once nothing uses the store. */
  readonly store: WeakRef<BudgetStore>;
  /** The file that the store has opened, if it has yet. */
  inode?: bigint | undefined;
}

const storesByPath = /* @__PURE__ */ new Map<string, KnownStore>();

/**
 * Equal paths give one store, as equal clients do, but only while they mean the same database. Each
 * `:memory:` is a new one, and so is a file that was deleted or replaced, since the earlier store
 * has the old file open, and refuses every request.
 */
export function storeForPath(
  path: string,
  settings: object,
  database: Database,
  create: (database: Database) => BudgetStore,
): BudgetStore {
  if (path === ':memory:') return create(database);
  const file = process.getBuiltinModule('node:path').resolve(path);
  const key = JSON.stringify([file, settings]);
  const known = storesByPath.get(key);
  const earlier = known?.store.deref();
  if (earlier && (known?.inode === undefined || known.inode === inodeOf(file))) return earlier;

  const store = create({
    dialect: database.dialect,
    read: (statement) => database.read(statement),
    write: (statement) => database.write(statement),
    // The first request is always a transaction, which checks the schema.
    transaction: (steps) =>
      database.transaction(steps).finally(() => {
        created.inode ??= inodeOf(file);
      }),
  });
  const created: KnownStore = { store: new WeakRef(store) };
  storesByPath.set(key, created);
  return store;
}
