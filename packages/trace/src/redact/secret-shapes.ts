// Every pattern here must take linear time on any text. They say `x{16}x*` and not `x{16,}`, since
// V8 spends stack on each turn of a counted loop, and throws when a word has millions of letters.

/** Credentials that give themselves away, wherever in a text they stand. */
const PREFIXED = [
  /(?:sk|csk|xai|pplx|nvapi|tvly|glpat|xox[abeprs])-(?=[a-z-]{0,20}(?:[A-Z\d_]|[a-z]{16}))[\w-]{16}[\w-]*/,
  /(?:gsk|hf|fw|r8|npm|gh[oprsu]|whsec|[sr]k_(?:live|test))_[A-Za-z\d]{16}[A-Za-z\d]*/,
  /(?:github_pat|lsv2|pcsk)_\w{20}\w*/,
  /AIza[\w-]{30,40}(?![\w+/-])/,
  /A[KS]IA[A-Z\d]{16}(?![\w+/])/,
  /(?:ABSKQmVk|bedrock-api-key-)[\w+/=]{20}[\w+/=]*/,
  /(?:ya29|SG)\.[\w-]{20}[\w.-]*/,
  // Tried once for each word. A JWT that is joined to a prefix still loses its last two parts.
  /(?<![_-])eyJ[\w-]{8}[\w-]*\.[\w-]{8}[\w-]*(?:\.[\w-]*)?/,
];

/** The start of a word, also after an escape such as `\n` in JSON text or `%20` in a URL. */
const WORD_START = /(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))/;

/** Credentials that the words before them give away. The group is the lead-in, which stays. */
const INTRODUCED = [
  /([Bb]earer |BEARER )(?=[\w.~+/-]{0,15}\d|[\w.~+/-]{16})[\w.~+/-]{6}[\w.~+/-]*=*/,
  /(:\/\/[^\s:/@"]*:)(?!\d+[?#])[^\s/"]{1,256}(?=@)/,
  /([?&](?:key|sig)=|(?:API|[Aa]pi) key(?: provided)?:? ["']?)(?=[\w%-]{0,19}\d)[\w%-]{20}[\w%-]*/,
  /([Cc]ookie: )[\w.-]+=[^\r\n"'\\]*/,
];

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----[^"]*?(?:-----END [A-Z ]*-----|(?=")|$)/;

/** What to put before the mask in place of a match. A group that took no part is empty. */
export const LEAD_IN = '$1$2$3$4';

export function secretShapes(): RegExp {
  const anyOf = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');
  const prefixed = `${WORD_START.source}(?:${anyOf(PREFIXED)})`;
  return new RegExp(`${anyOf([...INTRODUCED, PRIVATE_KEY])}|${prefixed}`, 'g');
}
