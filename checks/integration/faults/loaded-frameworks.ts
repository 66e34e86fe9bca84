import { Session } from 'node:inspector';
import { fileURLToPath } from 'node:url';
import { readManifest } from '../../../scripts/entry-points.js';

/** The URL of a framework's folder, or of one of its providers', at the start of a file's. */
const FRAMEWORK_FOLDER =
  /^file:.*\/node_modules\/(ai|langchain|@ai-sdk\/[^/]+|@langchain\/[^/]+|@mastra\/core|@openai\/agents)(?=\/(?!node_modules))/;

export interface LoadedCopy {
  readonly name: string;
  readonly version: string;
}

/**
 * Each copy of a framework whose code this process has loaded, whoever imported it. The engine
 * is asked, since a resolver only tells what would be loaded.
 */
export function loadedFrameworks(): LoadedCopy[] {
  const folders = new Set<string>();
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => {
    const [folder] = FRAMEWORK_FOLDER.exec(params.url) ?? [];
    if (folder) folders.add(fileURLToPath(folder));
  });
  // Reports every script so far, before it returns.
  session.post('Debugger.enable');
  session.disconnect();
  return [...folders]
    .map((folder) => readManifest(folder))
    .map(({ name, version }) => ({ name, version }))
    .sort((a, b) => a.name.localeCompare(b.name));
}
