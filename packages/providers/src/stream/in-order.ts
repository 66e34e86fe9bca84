/** Parts of a response by their index, since a stream may begin them in any order. */
export function inOrder<Part>(parts: ReadonlyMap<number, Part>): Part[] {
  return [...parts].sort(([a], [b]) => a - b).map(([, part]) => part);
}
