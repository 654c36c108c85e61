import { plain } from './print.ts';

const [BOLD, RED, GREEN, CYAN] = [1, 31, 32, 36];

/** Colours a patch for a terminal. A file's control characters become symbols, so that none can hide a line. */
export async function* coloured(patch: AsyncIterable<Uint8Array>, hasColours: boolean): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let isInHunk = false;
  let unfinished = '';
  const paint = (line: string) => {
    isInHunk = line.startsWith('@@') || (isInHunk && /^[ +\\-]/.test(line));
    const colour = !isInHunk ? BOLD : { '@': CYAN, '+': GREEN, '-': RED }[line[0] ?? ''];
    const text = line.split('\t').map(plain).join('\t');
    return hasColours && colour ? `\x1b[${colour}m${text}\x1b[m\n` : `${text}\n`;
  };
  for await (const chunk of patch) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield lines.map(paint).join('');
  }
}
