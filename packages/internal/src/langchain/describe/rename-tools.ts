/** A plain copy of the data in which every `name` has been through `rename`. */
export function renameTools<Data>(data: Data, rename: (name: string) => string): Data {
  return JSON.parse(
    JSON.stringify(data, (key, value) =>
      key === 'name' && typeof value === 'string' ? rename(value) : value,
    ),
  );
}
