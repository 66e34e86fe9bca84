// A connection string reaches the screen in our messages, in the parser's and in a driver's. Its
// password is looked for in the arguments, since only there is it known where the string ends.

/** Each matches what leads up to a password, the password, and what ends it. */
const PLACES = [
  /(password\s*=\s*)('[^']*'|[^\s&]+)/gi,
  // Up to the last `@`, since people forget to escape one. The scheme may be mistyped or missing.
  /(:)(?!\/\/|\\)(.+)(@)/gs,
  // redis-cli takes a user without a password for the password.
  /(rediss?:\/\/)([^:]+)(@)/gi,
];
const HIDDEN = '***';
const PIECE_LENGTH = 8;

/** Hides the passwords wherever a text quotes one of the `given` arguments, or a part of one. */
export function hidePasswords(text: string, given: readonly string[]): string {
  return given
    .flatMap(passwordsIn)
    .reduce(
      (shown, { before, password, after }) =>
        shown.split(before + password + after).join(before + HIDDEN + after),
      text,
    );
}

/** Hides the passwords of one URL wherever they stand, as they may in a server's own words. */
export function hidePasswordsOf(url: string, text: string): string {
  return passwordsIn(url)
    .flatMap(({ password }) => [password, decoded(password)])
    .reduce((shown, password) => shown.replace(asWholeWord(password), HIDDEN), text);
}

/**
 * Hides keys in a server's words. A server may mask or escape a key, and an error may cut one short,
 * so a word is hidden if it has any long piece of one.
 */
export function hideKeys(keys: readonly string[], text: string): string {
  const words = keys
    .flatMap((key) => [key, decoded(key)])
    .flatMap((key) => key.match(/\S+/g) ?? []);
  const pieces = words.flatMap((word) =>
    Array.from({ length: word.length - PIECE_LENGTH + 1 }, (_, at) =>
      word.slice(at, at + PIECE_LENGTH),
    ),
  );
  return words.reduce(
    (shown, word) => shown.replace(asWholeWord(word), HIDDEN),
    text.replace(/[^\s"]+/g, (word) =>
      pieces.some((piece) => word.includes(piece)) ? HIDDEN : word,
    ),
  );
}

/** Refuses a URL that a driver would misread, and then quote a part of the password as its host. */
export function checkPasswordIsEscaped(url: string): void {
  // Past the host, an `@` belongs only in the value of a parameter.
  if (!/\s|#.*@|^\w+:\/\/[^/?]*(?:\/[^?]*|[^?]*\?[^=]*)@/.test(url)) return;
  throw new Error(
    "the state's URL cannot be read. In a password or a name, write / as %2F, ? as %3F, # as %23, @ as %40 and a space as %20.",
  );
}

function passwordsIn(argument: string): { before: string; password: string; after: string }[] {
  return PLACES.flatMap((place) => [...argument.matchAll(place)]).map(
    ([, before = '', password = '', after = '']) => ({ before, password, after }),
  );
}

/** A short password that was also hidden inside other words could be read from the gaps. */
function asWholeWord(text: string): RegExp {
  return new RegExp(`(?<![a-zA-Z\\d])${text.replace(/\W/g, '\\$&')}(?![a-zA-Z\\d])`, 'g');
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
