import { plain } from './print.ts';

/** Shows progress on standard error: in place on a terminal, and otherwise the last line of each stage. */
export function progressLine() {
  const { stderr } = process;
  let last: string | undefined;
  const end = () => {
    if (last !== undefined) stderr.write(stderr.isTTY ? '\n' : `${last}\n`);
    last = undefined;
  };
  const stageOf = (line: string) => line.replace(/:\s+\d.*/, '');
  const show = (text: string) => {
    if (last !== undefined && stageOf(last) !== stageOf(text)) end();
    last = plain(text);
    if (stderr.isTTY) stderr.write(`\r${last}\x1b[K`);
  };
  return { show, end };
}
