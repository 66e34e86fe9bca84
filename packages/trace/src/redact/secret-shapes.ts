/** Credentials that give themselves away, wherever in a text they stand. */
const PREFIXED = [
  /(?:sk|csk|xai|pplx|nvapi|tvly|glpat|xox[abeprs])-(?=[a-z-]{0,40}[A-Z\d_]|[a-z-]{0,20}[a-z]{16})[\w-]{16,}/,
  /(?:gsk|hf|r8|npm|gh[oprsu]|whsec|[sr]k_(?:live|test))_[A-Za-z\d]{16,}/,
  /(?:github_pat|lsv2|pcsk)_\w{20,}/,
  /AIza[\w-]{30,40}(?![\w+/-])/,
  /A[KS]IA[A-Z\d]{16}(?![\w+/])/,
  /(?:ABSKQmVk|bedrock-api-key-)[\w+/=]{20,}/,
  /ya29\.[\w.-]{20,}/,
  /eyJ[\w-]{8,1024}\.[\w-]{8,}\.[\w-]*/,
];

/** The start of a word, also after an escape such as `\n` in JSON text or `%20` in a URL. */
const WORD_START = /(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))/;

/** The first group of a match, where there is one, is the lead-in that stays. */
export function secretShapes(): RegExp {
  const prefixed = `${WORD_START.source}(?:${PREFIXED.map(({ source }) => source).join('|')})`;
  const bearer = /([Bb]earer )(?=[\w.~+/-]*\d|[\w.~+/-]{16})[\w.~+/-]{6,}=*/;
  const urlPassword = /(:\/\/[^\s:/@"]*:)[^\s/"]{1,256}(?=@)/;
  const privateKey =
    /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[^"-]+|-(?!----))*(?:-----END [A-Z ]*-----)?/;
  return new RegExp(
    [bearer.source, urlPassword.source, privateKey.source, prefixed].join('|'),
    'g',
  );
}
