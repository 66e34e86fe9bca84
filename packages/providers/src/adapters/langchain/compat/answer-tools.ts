// `createAgent` may ask for a structured answer by offering a tool. Unless the schema has a title, it
// names that tool `extract-1`, `extract-2` and so on, with a new number for each call. If it stopped
// doing so, a replay would fail with a `ReplayDivergenceError` that names the tool.
// Tested on langchain 1.6.7.

/** Whether this is the name of a tool that `createAgent` made up for its answer. */
export function isNumberedAnswerTool(name: string): boolean {
  return /^extract-\d+$/.test(name);
}

/** A plain copy of the data in which every `name` has been through `rename`. */
export function renameTools<Data>(data: Data, rename: (name: string) => string): Data {
  return JSON.parse(
    JSON.stringify(data, (key, value) =>
      key === 'name' && typeof value === 'string' ? rename(value) : value,
    ),
  );
}
