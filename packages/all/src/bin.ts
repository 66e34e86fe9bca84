#!/usr/bin/env node
import { runCli } from './cli/run-cli.js';

// A reader that stops early, such as `head`, is no failure of ours.
for (const output of [process.stdout, process.stderr]) {
  output.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// Node's notice that its SQLite is experimental is nothing that the command's user can act on.
const printers = process.listeners('warning');
process.removeAllListeners('warning').on('warning', (warning) => {
  if (warning.name !== 'ExperimentalWarning') for (const print of printers) print(warning);
});

runCli(process.argv.slice(2), process).then((exitCode) => {
  process.exitCode = exitCode;
});
