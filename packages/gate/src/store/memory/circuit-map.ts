import type { CircuitId } from '../gate-store.js';

type Part = string | undefined;

/** A map by tool, tenant and scope. Joining them into one key would cost more than a whole call. */
export class CircuitMap<Value> {
  size = 0;
  private readonly tools = new Map<string, Map<Part, Map<Part, Value>>>();

  get({ toolName, tenant, scope }: CircuitId): Value | undefined {
    return this.size === 0 ? undefined : this.tools.get(toolName)?.get(tenant)?.get(scope);
  }

  set({ toolName, tenant, scope }: CircuitId, value: Value): void {
    const tenants = this.tools.get(toolName) ?? new Map<Part, Map<Part, Value>>();
    const scopes = tenants.get(tenant) ?? new Map<Part, Value>();
    if (!scopes.has(scope)) this.size++;
    this.tools.set(toolName, tenants.set(tenant, scopes.set(scope, value)));
  }

  delete({ toolName, tenant, scope }: CircuitId): void {
    const tenants = this.tools.get(toolName);
    const scopes = tenants?.get(tenant);
    if (!tenants || !scopes?.delete(scope)) return;
    this.size--;
    if (scopes.size === 0) tenants.delete(tenant);
    if (tenants.size === 0) this.tools.delete(toolName);
  }

  deleteTool(toolName: string): void {
    for (const scopes of this.tools.get(toolName)?.values() ?? []) this.size -= scopes.size;
    this.tools.delete(toolName);
  }
}
