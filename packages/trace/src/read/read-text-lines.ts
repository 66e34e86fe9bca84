import { encodingOf } from '@agentrig/internal/text-encoding';
import { TraceFileError } from '../errors.js';
import { fileModules } from '../node-builtins.js';

/** Far above any real record, and below the longest string that a runtime can hold. */
const MAX_LINE_LENGTH = 2 ** 28;
const SMALL_FILE_BYTES = 2 ** 17;

/** A file's lines, a batch for each block read. A torn character spoils only its own line. */
export async function* readTextLines(
  path: string,
  onProgress?: (bytesRead: number) => void,
): AsyncGenerator<string[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let unfinished = '';
  let bytesRead = 0;
  for await (const block of blocksOf(path)) {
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

/** A run's file is mostly small, and a stream's trips to the thread pool take longer than parsing it. */
function blocksOf(path: string): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  const { fs } = fileModules();
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  const isSmall = stats?.isFile() && stats.size <= SMALL_FILE_BYTES;
  return isSmall ? [fs.readFileSync(path)] : fs.createReadStream(path);
}
