import { escapeControls, standardError } from './print.ts';

/**
 * Shows git's progress on standard error. A terminal is updated in place; any other output gets only the last line of
 * each stage.
 */
export function createProgressLine() {
  const { stderr } = process;
  let last: string | undefined;
  const end = () => {
    if (last !== undefined) stderr.write(stderr.isTTY ? '\n' : `${last}\n`);
    last = undefined;
  };
  const stageName = (line: string) => line.replace(/:\s+\d.*/, '');
  const show = (text: string) => {
    if (standardError.isJson) return;
    if (last !== undefined && stageName(last) !== stageName(text)) end();
    last = escapeControls(text);
    if (stderr.isTTY) stderr.write(`\r${last}\x1b[K`);
  };
  return { show, end };
}
