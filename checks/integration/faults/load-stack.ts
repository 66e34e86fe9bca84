import { STACKS, type Stack, type StackName } from './stack.js';
import type { TunedStack } from './tuning.js';

const NODE_MAJOR = Number.parseInt(process.versions.node, 10);
const ALL = Object.keys(STACKS) as StackName[];

/** The stacks that this Node can run, with their titles. */
export const STACK_TITLES: Readonly<Record<string, string>> = Object.fromEntries(
  ALL.filter(canRun).map((name) => [name, STACKS[name].title]),
);

/**
 * The stacks that a command line names. It throws if one is unknown or needs a newer Node.
 * With no names, it gives all that this Node can run, and prints those that it cannot.
 */
export function chooseStacks(names: readonly string[]): StackName[] {
  if (names.length === 0) {
    for (const name of ALL) if (!canRun(name)) console.log(`Left out: ${needsNewerNode(name)}\n`);
    return ALL.filter(canRun);
  }
  return names.map((given) => {
    const name = ALL.find((known) => known === given);
    if (!name) throw new Error(`There is no stack "${given}". Choose from ${ALL.join(', ')}.`);
    if (!canRun(name)) throw new Error(needsNewerNode(name));
    return name;
  });
}

export async function loadStack(name: string): Promise<Stack> {
  return (await import(`./stacks/${name}.js`)).stack;
}

export async function loadTunedStack(name: StackName): Promise<TunedStack> {
  return (await import(`./tuned/${name}.js`)).stack;
}

function canRun(name: StackName): boolean {
  return NODE_MAJOR >= STACKS[name].oldestNode;
}

function needsNewerNode(name: StackName): string {
  return `${name} needs Node ${STACKS[name].oldestNode} or later, and this is ${process.version}.`;
}
