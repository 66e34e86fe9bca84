import type { Owner } from '../gate-store.js';

type Part = string | undefined;

/** A map by tenant, scope and name. Joining them into one key would cost more than a whole call. */
export class OwnedMap<Value> {
  size = 0;
  readonly #tenants = new Map<Part, Map<Part, Map<string, Value>>>();

  get(owner: Owner, name: string): Value | undefined {
    return this.size === 0 ? undefined : this.#valuesOf(owner)?.get(name);
  }

  set({ tenant, scope }: Owner, name: string, value: Value): void {
    const scopes = this.#tenants.get(tenant) ?? new Map<Part, Map<string, Value>>();
    const values = scopes.get(scope) ?? new Map<string, Value>();
    if (!values.has(name)) this.size++;
    this.#tenants.set(tenant, scopes.set(scope, values.set(name, value)));
  }

  delete(owner: Owner, name: string): void {
    const values = this.#valuesOf(owner);
    if (!values?.delete(name)) return;
    this.size--;
    if (values.size === 0) this.deleteOwner(owner);
  }

  deleteOwner({ tenant, scope }: Owner): void {
    const scopes = this.#tenants.get(tenant);
    if (!scopes) return;
    this.size -= scopes.get(scope)?.size ?? 0;
    scopes.delete(scope);
    if (scopes.size === 0) this.#tenants.delete(tenant);
  }

  deleteName(name: string): void {
    for (const [tenant, scopes] of this.#tenants) {
      for (const scope of scopes.keys()) this.delete({ tenant, scope }, name);
    }
  }

  #valuesOf({ tenant, scope }: Owner): Map<string, Value> | undefined {
    return this.#tenants.get(tenant)?.get(scope);
  }
}
