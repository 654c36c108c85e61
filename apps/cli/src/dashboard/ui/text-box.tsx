import { applyCompletion, type Completion } from '@roam/dashboard/completion';
import { Box, Text } from 'ink';
import { useRef, useState } from 'react';
import { applyEditKey, type Edit } from '../../terminal/edit-keys.ts';
import { cell, clip, wrapText } from '../../terminal/fit-text.ts';
import type { Key } from '../../terminal/keys.ts';
import { useSize } from './context.ts';
import { Lines } from './lines.tsx';
import { RuledBox } from './ruled-box.tsx';

const MAX_LINES = 5;
/** Enough for the built-in agents, and for a few of the user's own agents and repositories after them. */
const MAX_OPTIONS = 10;

/** Only this many characters on each side of the cursor are wrapped, which keeps long text fast. */
const LAYOUT_RANGE = 2000;

/** A private-use character that marks the cursor's position while the text is wrapped. */
const CURSOR = '\ue000';

const NO_COMPLETION = (): Completion => ({ start: 0, options: [] });

export type TextState = ReturnType<typeof useText>;

/** Adds a cursor, editing keys and completion to text that the caller stores. */
export function useText(
  text: string,
  setText: (text: string) => void,
  complete: (before: string) => Completion = NO_COMPLETION,
) {
  const [lastEdit, setLastEdit] = useState<Edit>();
  const [highlight, setHighlight] = useState(0);
  const [dismissed, setDismissed] = useState<string>();
  const latestText = useRef('');
  latestText.current = text || latestText.current;
  const cursor = lastEdit?.text === text ? lastEdit.cursor : text.length;
  const completion = dismissed === text ? NO_COMPLETION() : complete(text.slice(0, cursor));
  const { options } = completion;
  const active = Math.min(highlight, options.length - 1);
  const optionRows = Math.min(options.length, MAX_OPTIONS, Math.ceil(useSize().rows / 3));

  function apply(edit: Edit): void {
    setLastEdit(edit);
    setHighlight(0);
    setDismissed(undefined);
    if (edit.text !== text) setText(edit.text);
  }

  /** Returns whether the text box used the key. */
  function handle(key: Key): boolean {
    const chosen = options[active];
    const step = { up: options.length - 1, 'shift+tab': options.length - 1, down: 1 }[key.name];
    if (chosen && step !== undefined) setHighlight((active + step) % options.length);
    else if (chosen && (key.name === 'tab' || key.name === 'enter'))
      apply(applyCompletion(text, cursor, completion, chosen));
    else if (chosen && key.name === 'escape') setDismissed(text);
    else if (key.name === 'ctrl+y' && !text) setText(latestText.current);
    else {
      const edit = text || key.text ? applyEditKey({ text, cursor }, key) : undefined;
      if (edit) apply(edit);
      return edit !== undefined;
    }
    return true;
  }

  /** Inserts text at the cursor, apart from the word before it. */
  const insertWord = (word: string) =>
    handle({ name: 'paste', text: /\S$/.test(text.slice(0, cursor)) ? ` ${word}` : word });
  return { text, cursor, options, optionRows, active, handle, insertWord };
}

function shownLines({ text, cursor }: TextState, width: number): string[] {
  const near = (from: number, to: number) => text.slice(Math.max(from, 0), to).replaceAll(CURSOR, '\ufffd');
  const lines = wrapText(near(cursor - LAYOUT_RANGE, cursor) + CURSOR + near(cursor, cursor + LAYOUT_RANGE), width);
  const end = Math.max(lines.findIndex((line) => line.includes(CURSOR)) + 1, MAX_LINES);
  return lines.slice(end - MAX_LINES, end);
}

/** The rows that a text box takes, including its two borders and its completions. */
export const textBoxHeight = (state: TextState, cols: number) =>
  shownLines(state, cols - 4).length + 2 + state.optionRows;

function withCursor(line: string): string {
  return line.replace(new RegExp(`${CURSOR}(\\P{M}\\p{M}*)?`, 'u'), (_, under = ' ') => `\x1b[7m${under}\x1b[27m`);
}

export const textWithCursor = (state: TextState, width: number) => shownLines(state, width).map(withCursor).join('\n');

export function TextBox({ state, placeholder, mark = '❯' }: { state: TextState; placeholder: string; mark?: string }) {
  const { cols } = useSize();
  const { text, options, optionRows, active } = state;
  const first = Math.max(active + 1 - optionRows, 0);
  const columnWidth = (field: 'text' | 'kind') =>
    Math.min(Math.max(...options.map((option) => option[field].length)) + 2, 32);
  const choices = options.slice(first, first + optionRows).map(({ text: word, kind, detail }, index) => ({
    text: clip(
      `${first + index === active ? '❯' : ' '} ${cell(word, columnWidth('text'))}${cell(kind, columnWidth('kind'))}${detail}`,
      cols - 2,
    ),
    ...(first + index === active ? { color: 'cyan' } : { dimColor: true }),
  }));
  return (
    <Box flexDirection="column" flexShrink={0}>
      <RuledBox flexDirection="row" borderDimColor gap={1}>
        <Text color="cyan">{mark}</Text>
        <Text>
          {textWithCursor(state, cols - 4)}
          {!text && <Text dimColor>{clip(placeholder, cols - 5)}</Text>}
        </Text>
      </RuledBox>
      <Box flexDirection="column" paddingX={1}>
        <Lines lines={choices} />
      </Box>
    </Box>
  );
}
