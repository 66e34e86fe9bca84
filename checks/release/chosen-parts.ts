/** The parts of a check that the command line names, or all of them if it names none. */
export function chosenParts<Part>(parts: Readonly<Record<string, Part>>): Part[] {
  const known = Object.keys(parts);
  const names = process.argv.length > 2 ? process.argv.slice(2) : known;
  return names.map((name) => {
    const part = parts[name];
    if (!part) throw new Error(`"${name}" is not one of ${known.join(', ')}.`);
    return part;
  });
}
