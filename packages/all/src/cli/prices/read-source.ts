import { describeThrown } from '@agentrig/internal/describe-thrown';
import { encodingOf } from '@agentrig/internal/text-encoding';
import { readProperty } from '@agentrig/internal/unknown-values';
import { readTextFile } from '../read-text-file.js';

const TIMEOUT_MS = 30_000;
/** Many times the size of either published file. */
const MAX_DOWNLOAD_MB = 32;

/** The JSON at a URL or in a file. No other code in agentrig makes a request of its own. */
export async function readSource(from: string): Promise<unknown> {
  const text = isUrl(from) ? await download(from) : await readTextFile(from);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const problem = `it is not JSON: ${describeThrown(cause)}`;
    throw new Error(`cannot use ${nameOfSource(from)}: ${problem}`, { cause });
  }
}

/** A URL without its credentials and its query, either of which may be a secret. */
export function nameOfSource(from: string): string {
  return isUrl(from) ? from.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/, '') : from;
}

function isUrl(from: string): boolean {
  return /^https?:\/\//i.test(from);
}

async function download(url: string): Promise<string> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) {
      await response.body?.cancel();
      throw new Error(`the server answered ${response.status}`);
    }
    const bytes = await readBody(response);
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch (error) {
    // "fetch failed" says nothing: the reason is in its cause.
    const reason = describeThrown(readProperty(error, 'cause') ?? error);
    const name = nameOfSource(url);
    throw new Error(`cannot download ${name}: ${reason.replaceAll(url, name)}`, { cause: error });
  }
}

async function readBody({ body }: Response): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_DOWNLOAD_MB * 1e6) throw new Error(`it is larger than ${MAX_DOWNLOAD_MB} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
