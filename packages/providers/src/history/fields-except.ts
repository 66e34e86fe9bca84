/** The rest of a node, so that a field that a provider adds later is still counted. */
export function fieldsExcept(node: Record<string, unknown>, ...names: string[]): unknown {
  const fields = Object.entries(node).filter(
    ([name, value]) => value != null && !names.includes(name),
  );
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
