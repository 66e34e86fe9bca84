/** Longer than any real tool or model name, and a bound on the quadratic comparison. */
const MAX_COMPARED_LENGTH = 128;

/** The known names that `name` may be a misspelling of, closest first. */
export function nearestNames(name: string, known: Iterable<string>, limit: number): string[] {
  const wanted = comparable(name);
  return Array.from(known, (candidate) => ({
    candidate,
    distance: editDistance(wanted, comparable(candidate)),
  }))
    .filter(({ candidate, distance }) => distance <= Math.max(wanted.length, candidate.length) / 2)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, limit)
    .map(({ candidate }) => candidate);
}

function comparable(name: string): string {
  return name.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length }, (_, column) => column + 1);
  for (let line = 0; line < a.length; line++) {
    let diagonal = line;
    let left = line + 1;
    row = row.map((above, column) => {
      left = Math.min(above + 1, left + 1, diagonal + (a[line] === b[column] ? 0 : 1));
      diagonal = above;
      return left;
    });
  }
  return row.at(-1) ?? a.length;
}
