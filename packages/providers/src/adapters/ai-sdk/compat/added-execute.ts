// The SDK calls `onInputAvailable` as a method of the tool that it was given, which may be a changed
// copy of ours. If it stopped doing so, an `execute` that was added to such a copy would go unnoticed.
// Tested on ai 7.1.5.

import type { Tool } from 'ai';

/** A field for a tool that has no `execute`. `listener` hears of each call of a copy that has one. */
export function onAddedExecute(
  tool: Tool,
  listener: (copy: Tool) => void,
): Pick<Tool, 'onInputAvailable'> {
  return {
    onInputAvailable(this: Tool | undefined, options) {
      if (this?.execute) listener(this);
      return tool.onInputAvailable?.call(this, options);
    },
  };
}
