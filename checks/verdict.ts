/** Prints one line for a check, and under it each problem. Any problem makes the process fail. */
export function verdict(subject: string, problems: readonly string[] = []): void {
  console.log(`${problems.length === 0 ? 'ok  ' : 'FAIL'} ${subject}`);
  for (const problem of problems) console.log(`  ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
}
