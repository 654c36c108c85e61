import { linesByChunk } from '@roam/client/streams';
import { escapeControls } from './print.ts';

const CODES = { bold: 1, red: 31, green: 32, cyan: 36 };
const COLOUR_BY_PREFIX: Record<string, keyof typeof CODES> = { '@': 'cyan', '+': 'green', '-': 'red' };

/** Returns a function that picks the colour of each line of one patch. Call it on the lines in order. */
function createPatchColourer(): (line: string) => keyof typeof CODES | undefined {
  let isInHunk = false;
  return (line) => {
    isInHunk = line.startsWith('@@') || (isInHunk && /^[ +\\-]/.test(line));
    return isInHunk ? COLOUR_BY_PREFIX[line[0] ?? ''] : 'bold';
  };
}

/**
 * Colours a patch for a terminal. Control characters are shown as symbols, so that a file's contents cannot hide a
 * line.
 */
export async function* colourPatch(patch: AsyncIterable<Uint8Array>, hasColours: boolean): AsyncGenerator<string> {
  const pickColour = createPatchColourer();
  const paint = (line: string) => {
    const colour = pickColour(line);
    const text = line.split('\t').map(escapeControls).join('\t');
    return hasColours && colour ? `\x1b[${CODES[colour]}m${text}\x1b[m\n` : `${text}\n`;
  };
  for await (const lines of linesByChunk(patch)) yield lines.map(paint).join('');
}
