#!/usr/bin/env node
import { runCli } from './cli/run-cli.js';

// A reader that stops early, such as `head`, is no failure of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

runCli(process.argv.slice(2), process).then((exitCode) => {
  process.exitCode = exitCode;
});
