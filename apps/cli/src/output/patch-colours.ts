import { linesByChunk } from '@roam/client/streams';
import { plain } from './print.ts';

const CODES = { bold: 1, red: 31, green: 32, cyan: 36 };
const BY_MARK: Record<string, keyof typeof CODES> = { '@': 'cyan', '+': 'green', '-': 'red' };

/** Gives the colour of each line of one patch, in turn. */
export function patchPainter(): (line: string) => keyof typeof CODES | undefined {
  let isInHunk = false;
  return (line) => {
    isInHunk = line.startsWith('@@') || (isInHunk && /^[ +\\-]/.test(line));
    return isInHunk ? BY_MARK[line[0] ?? ''] : 'bold';
  };
}

/** Colours a patch for a terminal. A file's control characters become symbols, so that none can hide a line. */
export async function* coloured(patch: AsyncIterable<Uint8Array>, hasColours: boolean): AsyncGenerator<string> {
  const colourOf = patchPainter();
  const paint = (line: string) => {
    const colour = colourOf(line);
    const text = line.split('\t').map(plain).join('\t');
    return hasColours && colour ? `\x1b[${CODES[colour]}m${text}\x1b[m\n` : `${text}\n`;
  };
  for await (const lines of linesByChunk(patch)) yield lines.map(paint).join('');
}
