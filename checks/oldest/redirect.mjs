// A module hook: whoever imports one of this folder's dependencies gets the copy that is here.
import { readFileSync } from 'node:fs';

const manifest = new URL('package.json', import.meta.url);
const names = Object.keys(JSON.parse(readFileSync(manifest, 'utf8')).dependencies);
const installed = new URL('node_modules/', import.meta.url).href;

export function resolve(specifier, context, nextResolve) {
  const isPinned = names.some((name) => specifier === name || specifier.startsWith(`${name}/`));
  const isRedirected = isPinned && !context.parentURL?.startsWith(installed);
  return nextResolve(specifier, isRedirected ? { ...context, parentURL: manifest.href } : context);
}
