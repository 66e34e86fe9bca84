// What the adapters share when they write a repair back into a reply.

/** Tells the model of a call that did not run. It is not JSON, so no framework takes it for arguments. */
export const CUT_OFF_NOTICE =
  'The reply was cut off before its end, so this call did not run. Send the whole call again, shorter if possible';

/** Whether `text` needs no repair to be read as the value that `json` writes. */
export function readsAs(text: string, json: string): boolean {
  try {
    return JSON.stringify(JSON.parse(text)) === json;
  } catch {
    return false;
  }
}
