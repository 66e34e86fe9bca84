import type { ChatMessage } from '@/lib/agent';
import { rig } from '@/lib/rig';
import { budgetOf, currentTenant, TENANTS, type Tenant } from '@/lib/tenants';
import { switchTenant } from './actions';
import { Chat, type OpenTurn } from './chat';

export default async function Page() {
  const tenant = await currentTenant();
  const budget = budgetOf(tenant);
  const { spentUsd } = await budget.status();

  return (
    <main>
      <header>
        <h1>Refund desk</h1>
        <form aria-label="Tenant">
          {TENANTS.map((name) => (
            <button
              key={name}
              type="submit"
              formAction={switchTenant.bind(null, name)}
              aria-pressed={name === tenant}
            >
              {name}
            </button>
          ))}
        </form>
        <p>
          ${spentUsd.toFixed(4)} of ${budget.limitUsd} spent today
        </p>
      </header>
      <Chat key={tenant} openTurns={await openTurnsOf(tenant)} />
    </main>
  );
}

/** The turns that wait for a decision, or that have yet to go on after one or after a crash. */
async function openTurnsOf(tenant: Tenant): Promise<OpenTurn[]> {
  const statuses = ['paused', 'ready', 'stalled'] as const;
  const pages = await Promise.all(statuses.map((status) => rig.runs.list({ tenant, status })));
  return pages
    .flatMap(({ runs }) => runs)
    .map(({ id, input, waitingFor }) => ({ id, messages: input as ChatMessage[], waitingFor }));
}
