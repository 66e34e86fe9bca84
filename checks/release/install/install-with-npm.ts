import { type Entry, publishedEntries } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { importEntries } from './import-entries.js';
import { pinnedPeers } from './pinned-peers.js';
import { Project } from './project.js';
import { typeErrors } from './type-errors.js';

export interface NpmInstall {
  readonly title: string;
  /** The arguments of `npm install`. */
  readonly packages: readonly string[];
  specifierOf(entry: Entry): string;
}

const NEEDS_A_PEER = /(^|\/)(ai-sdk|langchain|language-model|mastra|openai-agents|otel)$/;

/** Installs the whole library into an empty project, and uses it without its peers and with them. */
export function installWithNpm({ title, packages, specifierOf }: NpmInstall): void {
  const entries = publishedEntries();
  const all = entries.map(specifierOf);
  const peerless = entries.filter(({ name }) => !NEEDS_A_PEER.test(name)).map(specifierOf);

  const project = new Project();
  const { directory } = project;
  project.install(...packages);
  importEntries(directory, peerless);
  verdict(`${title}: ${peerless.length} entries import as ESM, CJS and types, with no peer`, [
    ...typeErrors(directory, { resolution: 'node16', specifiers: peerless }),
    ...typeErrors(directory, { resolution: 'bundler', specifiers: peerless }),
    ...typeErrors(directory, { resolution: 'node10', specifiers: peerless }),
  ]);

  const report = project.run('node_modules/.bin/agentrig', 'doctor', '--json');
  verdict(`${title}: doctor passes`, JSON.parse(report).ok ? [] : [report]);

  project.install(...Object.entries(pinnedPeers()).map((peer) => peer.join('@')));
  importEntries(directory, all);
  verdict(
    `${title}: all ${all.length} entries import with their peers`,
    typeErrors(directory, { resolution: 'node16', specifiers: all, skipLibCheck: true }),
  );
}
