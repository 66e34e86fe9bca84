'use server';

import { cookies } from 'next/headers';
import { rig } from '@/lib/rig';
import { currentTenant } from '@/lib/tenants';

/** Only the first decision counts, and only for a run of the caller's own tenant. */
export async function decide(runId: string, waitId: string, approved: boolean): Promise<void> {
  // Check here that this user may approve refunds.
  const tenant = await currentTenant();
  const decision = approved ? { approved } : { approved, reason: 'A supervisor declined it.' };
  await rig.runs.decide(runId, waitId, decision, { tenant });
}

/** The demo's stand-in for signing in. */
export async function switchTenant(tenant: string): Promise<void> {
  (await cookies()).set('tenant', tenant, { httpOnly: true, sameSite: 'lax' });
}
