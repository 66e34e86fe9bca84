import ts from 'typescript';
import { compile, errorsOf } from './compile.js';

const RESOLUTIONS = {
  node16: { files: ['types.mts', 'types.cts'], options: { module: ts.ModuleKind.Node16 } },
  bundler: { files: ['types.ts'], options: { module: ts.ModuleKind.Preserve } },
  node10: {
    files: ['types.ts'],
    options: {
      module: ts.ModuleKind.CommonJS,
      moduleResolution: ts.ModuleResolutionKind.Node10,
      ignoreDeprecations: '6.0',
    },
  },
};

export interface TypeTrial {
  readonly resolution: keyof typeof RESOLUTIONS;
  readonly specifiers: readonly string[];
  /** Needed once the frameworks' own declarations are read. */
  readonly skipLibCheck?: boolean;
}

/** What the compiler finds wrong when the project at `directory` imports the specifiers. */
export function typeErrors(directory: string, trial: TypeTrial): string[] {
  const { resolution, specifiers, skipLibCheck = false } = trial;
  const { files, options } = RESOLUTIONS[resolution];
  const source = specifiers
    .map((specifier, index) => `export * as entry${index} from '${specifier}';`)
    .join('\n');
  const sources = Object.fromEntries(files.map((file) => [file, source]));
  const settings = { ...options, skipLibCheck, skipDefaultLibCheck: true };
  return errorsOf(compile(directory, sources, settings)).map((error) => `${resolution}: ${error}`);
}
