// A run is identified by its tenant and its id, and a person often gives only the id.

import type { JournalStore, RunKey, StoredRun } from '@agentrig/trace';
import { isOfTenant, type TenantFlags } from '../shared-options.js';
import type { Terminal } from '../terminal.js';
import { shellWord } from '../text.js';
import { storedRuns } from './list-runs.js';

export async function findStoredRun(
  journal: JournalStore,
  id: string,
  flags: TenantFlags,
  terminal: Terminal,
): Promise<StoredRun> {
  const found: StoredRun[] = [];
  if (flags.tenant === undefined) {
    for await (const run of storedRuns(journal, {}, terminal)) if (run.id === id) found.push(run);
  } else {
    const run = await journal.get({ id, tenant: flags.tenant || undefined });
    if (run) found.push(run);
  }
  return theOnly(found, `run '${id}'`, flags);
}

/** Refuses to choose among tenants. */
export function theOnly<Item extends Pick<RunKey, 'tenant'>>(
  items: readonly Item[],
  what: string,
  flags: TenantFlags,
): Item {
  const matching = items.filter(({ tenant }) => isOfTenant(flags, tenant));
  const [only, ...others] = matching;
  if (!only)
    throw new Error(`found no ${what}${flags.tenant ? ` of tenant '${flags.tenant}'` : ''}`);
  if (others.length === 0) return only;
  const choices = matching
    .slice(0, 10)
    .map(({ tenant }) => (tenant === undefined ? '--no-tenant' : `--tenant ${shellWord(tenant)}`));
  throw new Error(`${matching.length} tenants have the ${what}. Add one of: ${choices.join(', ')}`);
}

export function nameOfRun({ id, tenant }: RunKey): string {
  return `run '${id}'${tenant === undefined ? '' : ` of tenant '${tenant}'`}`;
}
