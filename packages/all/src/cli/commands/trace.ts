import type { Command } from 'commander';
import type { Terminal } from '../terminal.js';

export function addTraceCommand(_program: Command, _terminal: Terminal): void {}
