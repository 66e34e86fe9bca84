const MAX_ENTRIES = 1000;

/** Remembers answers about attribute names, which are few and repeat on every record. */
export function memoize<Answer>(compute: (key: string) => Answer): (key: string) => Answer {
  const answers = new Map<string, Answer>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined) {
      if (answers.size === MAX_ENTRIES) answers.clear();
      answer = compute(key);
      answers.set(key, answer);
    }
    return answer;
  };
}
