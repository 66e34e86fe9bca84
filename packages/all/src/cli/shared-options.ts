import { type Command, InvalidArgumentError, Option } from 'commander';
import type { SourceFlags } from './source/source.js';

export interface TenantFlags {
  /** `false` asks for what has no tenant. */
  readonly tenant?: string | false;
}

/** What `addSourceOptions` adds. */
export interface CommonFlags extends SourceFlags, TenantFlags {
  readonly json?: boolean;
}

export const SOURCES =
  'trace files or folders, a SQLite file or a PostgreSQL URL (default: $AGENTRIG_STATE)';
export const STATE = 'a SQLite file, or a PostgreSQL or Redis URL (default: $AGENTRIG_STATE)';

export function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

export function pricesOption(): Option {
  return new Option('--prices <file>', 'use a price file from "agentrig prices refresh"');
}

export function prefixOption(): Option {
  return new Option(
    '--prefix <name>',
    "the state's prefix (default: $AGENTRIG_STATE_PREFIX or agentrig)",
  );
}

export function zoneOption(): Option {
  return new Option(
    '--tz <zone>',
    'the time zone: local, or a name such as Europe/Berlin (default: UTC)',
  );
}

export function tenantOption(): Option {
  return new Option('--tenant <name>', "only this tenant's records").argParser((name) => {
    // A shell variable that is not set must not stand for every tenant.
    if (name === '') throw new InvalidArgumentError('It must not be empty.');
    return name;
  });
}

export function addSourceOptions(command: Command): Command {
  return command
    .addOption(tenantOption())
    .option('--no-tenant', 'only records without a tenant')
    .addOption(prefixOption())
    .addOption(jsonOption());
}

export function isOfTenant(flags: TenantFlags, tenant: string | undefined): boolean {
  return flags.tenant === undefined || (flags.tenant || undefined) === tenant;
}

/** Reads an option that takes names with commas between them, and may be given more than once. */
export function listOf<Name extends string>(
  names: readonly Name[],
): (text: string, earlier: Name[] | undefined) => Name[] {
  return (text, earlier = []) => {
    const given = text.split(',').map((word) => {
      const name = names.find((name) => name === word.trim().toLowerCase());
      if (name === undefined) throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
      return name;
    });
    return [...new Set([...earlier, ...given])];
  };
}
