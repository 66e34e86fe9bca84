// A connection string reaches the screen in our messages, in the parser's and in a driver's.

/** Up to the last `@`, since people forget to escape one in a password. */
const IN_URL = /(:\/\/[^:/@\s]*:)(\S*)(?=@)/g;
const AS_PARAMETER = /(password\s*=\s*)('[^']*'|[^\s&]+)/gi;
const HIDDEN = '***';

/** Hides the password of each connection string in a text. */
export function hidePasswords(text: string): string {
  return text.replace(IN_URL, `$1${HIDDEN}`).replace(AS_PARAMETER, `$1${HIDDEN}`);
}

/** Hides the passwords of one URL wherever they stand, as they may in a server's own words. */
export function hidePasswordsOf(url: string, text: string): string {
  const written = [...url.matchAll(IN_URL), ...url.matchAll(AS_PARAMETER)].map((match) => match[2]);
  return written
    .flatMap((password) => (password ? [password, decoded(password)] : []))
    .reduce((shown, password) => shown.replace(asWholeWord(password), HIDDEN), text);
}

/** Refuses a URL that a driver would misread, and then quote a part of the password as its host. */
export function checkPasswordIsEscaped(url: string): void {
  if (!/\s|^\w+:\/\/[^@/?#]*:[^@]*?[/?#][^@=]*@/.test(url)) return;
  throw new Error(
    "the state's URL cannot be read. In a password, write / as %2F, ? as %3F, # as %23 and a space as %20.",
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
