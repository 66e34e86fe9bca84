import { Budget, priceUsage } from '@agentrig/all';
import { cookies } from 'next/headers';
import { state } from './rig';

const DAILY_LIMITS_USD = { acme: 5, globex: 0.002 };

/** What a call with a short conversation reserves. One that does not fit is refused. */
export const ONE_CALL_USD = priceUsage('gpt-4o-mini', { inputTokens: 2500, outputTokens: 1000 });

export type Tenant = keyof typeof DAILY_LIMITS_USD;

export const TENANTS = Object.keys(DAILY_LIMITS_USD) as Tenant[];

/**
 * REAL AUTHENTICATION GOES HERE. This demo believes a cookie that anyone can set. Verify the session,
 * and return its tenant. Nothing else in the app takes a tenant from a request.
 */
export async function currentTenant(): Promise<Tenant> {
  const claimed = (await cookies()).get('tenant')?.value;
  return TENANTS.find((tenant) => tenant === claimed) ?? 'acme';
}

/** The spending is kept in the database under `key`, so each request may make its own `Budget`. */
export function budgetOf(tenant: Tenant): Budget {
  const limitUsd = DAILY_LIMITS_USD[tenant];
  return new Budget({ limitUsd, period: 'day', key: `tenant:${tenant}`, store: state.budgets });
}
