const CREDENTIAL =
  /(^|[-_])(key|apikey|(?<!page[-_])token|secret|cookie|authorization|credential|signature|sig)$/i;
const QUERY_PARAMETER = /(?<=[?&])([^=&#\s]{1,64})=[^&#\s]*/g;

/** Whether a header or query parameter of this name must stay out of every recording. */
export function isCredential(name: string): boolean {
  return CREDENTIAL.test(name);
}

/** Empties the credentials in an address, such as the one that Google gives for an upload. */
export function withoutCredentials(text: string): string {
  return text.replace(QUERY_PARAMETER, (whole, name) => (isCredential(name) ? `${name}=` : whole));
}
