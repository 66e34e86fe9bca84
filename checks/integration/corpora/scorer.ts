export interface Score {
  /** What was scored, when one corpus gives several scores. */
  readonly part?: string;
  readonly total: number;
  /** One line for each case that came out wrong. */
  readonly failures: readonly string[];
  /** How many cases must be right. All of them, unless set. */
  readonly required?: number;
}

/** Scores the parsed lines of the corpus that its file is named after. Exported as `score`. */
export type Scorer<Case> = (cases: readonly Case[]) => Promise<readonly Score[]>;

/** Scores cases one by one. `check` throws, usually by an assertion, when a case is wrong. */
export async function scoreEach<Case extends { readonly id: string }>(
  cases: readonly Case[],
  check: (testCase: Case) => unknown,
): Promise<Score> {
  const failures: string[] = [];
  for (const testCase of cases) {
    try {
      await check(testCase);
    } catch (error) {
      failures.push(`${testCase.id}: ${String(error)}`);
    }
  }
  return { total: cases.length, failures };
}
