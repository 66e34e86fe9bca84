import { BUDGET_SCHEMA } from '@agentrig/cost/internal';
import { GATE_SCHEMA } from '@agentrig/gate/internal';
import type { Dialect } from '@agentrig/internal/sql/database';
import { readSqlOptions } from '@agentrig/internal/sql/options';
import { schemaStatements } from '@agentrig/internal/sql/schema';
import { JOURNAL_SCHEMA } from '@agentrig/trace/internal';
import { type Command, Option } from 'commander';
import { helpNotes } from '../help-notes.js';
import { jsonOption } from '../shared-options.js';
import type { Terminal } from '../terminal.js';

interface SchemaOptions {
  readonly dialect: Dialect;
  readonly prefix?: string;
  readonly json?: boolean;
}

const SCHEMAS = [GATE_SCHEMA, BUDGET_SCHEMA, JOURNAL_SCHEMA];

const NOTES = helpNotes(
  'This connects to no database, and its output is safe to apply twice.',
  'JSON keys: dialect, prefix and statements.',
);

export function addStateCommand(program: Command, terminal: Terminal): void {
  program
    .command('state')
    .description('work with the state that is kept in SQLite or PostgreSQL')
    .command('schema')
    .description('print the SQL that creates the tables, for an application that may not run DDL')
    .addHelpText('after', NOTES)
    .addOption(
      new Option('--dialect <name>', 'the database')
        .choices(['postgres', 'sqlite'])
        .default('postgres'),
    )
    .option('--prefix <name>', 'the prefix that the stores are given (default: agentrig)')
    .addOption(jsonOption())
    .action(({ dialect, json, ...options }: SchemaOptions) => {
      const { prefix } = readSqlOptions(options);
      // Every schema begins with the table of versions.
      const statements = [
        ...new Set(SCHEMAS.flatMap((one) => schemaStatements(one, prefix, dialect))),
      ];
      if (json) terminal.printJson({ dialect, prefix, statements });
      else terminal.print(`${statements.join(';\n\n')};`.split('\n'));
    });
}
