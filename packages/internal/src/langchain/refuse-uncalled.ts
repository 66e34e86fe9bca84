import { invalidArgument } from '../arguments.js';

/**
 * A hook for a function that makes middleware. LangChain takes anything with a `name` for
 * middleware, so one listed uncalled would do nothing, in silence. The hook's type makes that a
 * compile error, and the hook tells those who do not compile.
 */
export function refuseUncalled(name: string): unknown {
  return () => {
    throw invalidArgument(`${name} makes middleware, and was not called. List ${name}(…) instead.`);
  };
}
