import { linesByChunk } from '@roam/client/streams';
import { plain } from './print.ts';

const [BOLD, RED, GREEN, CYAN] = [1, 31, 32, 36];

/** Colours a patch for a terminal. A file's control characters become symbols, so that none can hide a line. */
export async function* coloured(patch: AsyncIterable<Uint8Array>, hasColours: boolean): AsyncGenerator<string> {
  let isInHunk = false;
  const paint = (line: string) => {
    isInHunk = line.startsWith('@@') || (isInHunk && /^[ +\\-]/.test(line));
    const colour = !isInHunk ? BOLD : { '@': CYAN, '+': GREEN, '-': RED }[line[0] ?? ''];
    const text = line.split('\t').map(plain).join('\t');
    return hasColours && colour ? `\x1b[${colour}m${text}\x1b[m\n` : `${text}\n`;
  };
  for await (const lines of linesByChunk(patch)) yield lines.map(paint).join('');
}
