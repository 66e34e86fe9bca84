// The smoke tests run on several runtimes, so they use nothing but the language and web APIs.

export function expectEqual(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`Expected ${wanted}, got ${got}.`);
}

/** A Standard Schema of `{ id: string }`, which needs no library and no code generation. */
export const idSchema = {
  '~standard': {
    version: 1,
    vendor: 'smoke',
    validate: (value) =>
      typeof value?.id === 'string' ? { value } : { issues: [{ message: 'no id' }] },
    jsonSchema: { input: () => ({ type: 'object' }), output: () => ({ type: 'object' }) },
  },
};
