// Wraps the tools that the application runs and that are no function tools: shell, patch and computer.

import type { ApplyPatchResult, Computer, ComputerTool, Editor, Tool } from '@openai/agents';

/** Wraps one action of a tool. `args` is plain data, and `run` carries the action out. */
type AroundAction = <Result>(args: object, run: () => Result | Promise<Result>) => Promise<Result>;

interface BuiltInHooks {
  readonly around: AroundAction;
  /** The run is about to stop for an approval of the tool. If this throws, the run fails instead. */
  onPause(): void;
}

type BuiltInTool = Exclude<Tool, { type: 'function' | 'hosted_tool' }>;
type ComputerSource = ComputerTool['computer'];

/** The names of each action's parameters, which a run's context follows. */
const COMPUTER_ACTIONS = {
  screenshot: [],
  click: ['x', 'y', 'button'],
  doubleClick: ['x', 'y'],
  scroll: ['x', 'y', 'scrollX', 'scrollY'],
  type: ['text'],
  wait: [],
  move: ['x', 'y'],
  keypress: ['keys'],
  drag: ['path'],
} as const;

/** A copy of the tool that goes through `hooks`, or nothing if the provider runs it. */
export function wrapBuiltInTool(tool: BuiltInTool, hooks: BuiltInHooks): object | undefined {
  const wrapped = withActions(tool, hooks.around);
  // With `onApproval` the application decides at once, and no state is saved.
  if (!wrapped || ('onApproval' in tool && tool.onApproval)) return wrapped;
  async function needsApproval(...call: unknown[]): Promise<boolean> {
    const isNeeded: boolean = await Reflect.apply(tool.needsApproval, tool, call);
    if (isNeeded) hooks.onPause();
    return isNeeded;
  }
  return { ...wrapped, needsApproval };
}

function withActions(tool: BuiltInTool, around: AroundAction): BuiltInTool | undefined {
  if (tool.type === 'computer') return { ...tool, computer: wrapSource(tool.computer, around) };
  if (tool.type === 'apply_patch') return { ...tool, editor: wrapEditor(tool.editor, around) };
  if (!tool.shell) return undefined;
  const { shell } = tool;
  return { ...tool, shell: { run: (action) => around(action, () => shell.run(action)) } };
}

function wrapEditor(editor: Editor, around: AroundAction): Editor {
  function edit(operation: object, run: () => Promise<unknown>): Promise<ApplyPatchResult> {
    return around(operation, async () => {
      const result: ApplyPatchResult = (await run()) ?? {};
      // The runner reports a throw in the same way, and a gate must not take this for a success.
      if (result.status === 'failed') throw new Error(result.output ?? 'The patch failed.');
      return result;
    });
  }
  return {
    createFile: (operation, context) =>
      edit(operation, () => editor.createFile(operation, context)),
    updateFile: (operation, context) =>
      edit(operation, () => editor.updateFile(operation, context)),
    deleteFile: (operation, context) =>
      edit(operation, () => editor.deleteFile(operation, context)),
  };
}

/** A computer is given as itself, as a function that makes one, or as that with a way to dispose of it. */
function wrapSource(source: ComputerSource, around: AroundAction): ComputerSource {
  if (typeof source === 'function') return async (run) => wrapComputer(await source(run), around);
  if ('screenshot' in source) return wrapComputer(source, around);
  const originals = new WeakMap<Computer, Computer>();
  return {
    async create(run) {
      const computer = await source.create(run);
      const wrapped = wrapComputer(computer, around);
      originals.set(wrapped, computer);
      return wrapped;
    },
    dispose: ({ computer, ...run }) =>
      source.dispose?.({ ...run, computer: originals.get(computer) ?? computer }),
  };
}

function wrapComputer(computer: Computer, around: AroundAction): Computer {
  const actions = Object.entries(COMPUTER_ACTIONS).map(([action, names]) => {
    const method = computer[action as keyof typeof COMPUTER_ACTIONS];
    const wrapped = (...values: unknown[]): Promise<unknown> => {
      const args = Object.fromEntries(names.map((name, index) => [name, values[index]]));
      return around({ action, ...args }, () => Reflect.apply(method, computer, values));
    };
    return [action, wrapped];
  });
  const { environment, dimensions } = computer;
  const initRun = computer.initRun?.bind(computer);
  return { environment, dimensions, initRun, ...Object.fromEntries(actions) };
}
