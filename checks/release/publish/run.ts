// Rehearses a release against a registry on loopback, without provenance.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { publishedFolders, readManifest } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { Project } from '../install/project.js';
import { addSmokeTests } from '../install/smoke-tests.js';
import { Publisher } from './publisher.js';
import { startRegistry } from './registry.js';

const registry = await startRegistry();
const publisher = new Publisher(registry);
publisher.publish();

for (const folder of publishedFolders()) {
  const project = consumer(`@agentrig/${folder}`);
  const { repository } = readManifest(join(project.directory, 'node_modules/@agentrig', folder));
  assert.equal(repository?.directory, `packages/${folder}`);
  addSmokeTests(project, [folder]);
  project.run(process.execPath, 'main.mjs');
  verdict(`@agentrig/${folder} works when installed alone`);
}

const before = publisher.versions();
publisher.bump('cost');
publisher.publish();
const after = publisher.versions();
const bumped = publishedFolders().filter((folder) => before[folder] !== after[folder]);
assert.deepEqual(bumped, ['all', 'cost']);

const { directory } = consumer(`@agentrig/all@${after.all}`);
assert.equal(readManifest(join(directory, 'node_modules/@agentrig/cost')).version, after.cost);
verdict(`@agentrig/cost ${after.cost} is published with a new @agentrig/all, and nothing else`);

/** Takes only `@agentrig/*` from the rehearsal's registry. */
function consumer(spec: string): Project {
  const project = new Project();
  project.write('.npmrc', `@agentrig:registry=${registry}\n`);
  project.install(spec);
  return project;
}
