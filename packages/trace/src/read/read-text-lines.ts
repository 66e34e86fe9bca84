import { encodingOf } from '@agentrig/internal/text-encoding';
import { TraceFileError } from '../errors.js';
import { fileModules } from '../node-builtins.js';

/** Far above any real record, and below the longest string that a runtime can hold. */
const MAX_LINE_LENGTH = 2 ** 28;

/** A file's lines, a batch for each block read. A torn character spoils only its own line. */
export async function* readTextLines(
  path: string,
  onProgress?: (bytesRead: number) => void,
): AsyncGenerator<string[]> {
  const blocks: AsyncIterable<Uint8Array> = fileModules().fs.createReadStream(path);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let unfinished = '';
  let bytesRead = 0;
  for await (const block of blocks) {
    decoder ??= new TextDecoder(encodingOf(block));
    const lines = decoder.decode(block, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    if (unfinished.length > MAX_LINE_LENGTH) {
      throw new TraceFileError(`${path} is not a trace: it has a line of more than 256 MB.`);
    }
    yield lines;
    bytesRead += block.length;
    onProgress?.(bytesRead);
  }
  yield [unfinished + (decoder?.decode() ?? '')];
}
