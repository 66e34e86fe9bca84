import type * as FileSystem from 'node:fs';
import type * as Path from 'node:path';
import { invalidArgument } from '@agentrig/internal/arguments';

export function fileModules(): { fs: typeof FileSystem; paths: typeof Path } {
  const fs = globalThis.process?.getBuiltinModule?.('node:fs');
  if (!fs) {
    throw invalidArgument('This runtime has no file system. Use memorySink() or your own sink.');
  }
  return { fs, paths: globalThis.process.getBuiltinModule('node:path') };
}

export function pathOf(location: string | URL): string {
  if (typeof location === 'string') return location;
  return globalThis.process.getBuiltinModule('node:url').fileURLToPath(location);
}
