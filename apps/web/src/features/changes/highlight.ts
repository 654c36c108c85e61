import { type HunkData, type HunkTokens, markEdits, tokenize } from 'react-diff-view';
import { refractor } from 'refractor';
import jsx from 'refractor/jsx';
import toml from 'refractor/toml';
import tsx from 'refractor/tsx';

for (const language of [jsx, tsx, toml]) refractor.register(language);
refractor.alias({ rust: 'rs', javascript: ['mjs', 'cjs'], typescript: ['mts', 'cts'], c: 'h', cpp: ['cc', 'hpp'] });

/** Diffs beyond these limits are not highlighted, because highlighting them would freeze the page. */
const MAX_LENGTH = 100_000;
const MAX_LINE_LENGTH = 1000;
const MAX_LINE_NUMBER = 20_000;
const MAX_BLOCK_LINES = 200;

/** react-diff-view expects a list of nodes, which is what refractor returned before version 4. */
const highlighter = { highlight: (text: string, language: string) => refractor.highlight(text, language).children };

/** Returns the tokens for syntax colours and for marking changed words, or undefined if the diff is too large. */
export function highlightDiff(path: string, hunks: HunkData[]): HunkTokens | undefined {
  const lengths = hunks.flatMap(({ changes }) => changes.map(({ content }) => content.length));
  const isLarge = lengths.some((length) => length > MAX_LINE_LENGTH) || lengths.reduce((a, b) => a + b, 0) > MAX_LENGTH;
  if (isLarge || hunks.some(({ oldStart, newStart }) => Math.max(oldStart, newStart) > MAX_LINE_NUMBER))
    return undefined;
  const language = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  const enhancers = [markEdits(hunks, { type: lengths.length > MAX_BLOCK_LINES ? 'line' : 'block' })];
  if (!refractor.listLanguages().includes(language)) return tokenize(hunks, { enhancers });
  return tokenize(hunks, { enhancers, highlight: true, language, refractor: highlighter as never });
}
