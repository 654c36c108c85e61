import type { Key } from './keys.ts';

export interface Edit {
  text: string;
  cursor: number;
}

const graphemes = new Intl.Segmenter();

function cursorTargets({ text, cursor }: Edit) {
  const [before, after] = [text.slice(0, cursor), text.slice(cursor)];
  const segments = graphemes.segment(text);
  return {
    left: segments.containing(cursor - 1)?.index ?? 0,
    right: cursor + (segments.containing(cursor)?.segment.length ?? 0),
    wordLeft: before.slice(0, before.trimEnd().length).search(/(?<!\S)\S*$/),
    wordRight: cursor + (/^\s*\S*/.exec(after)?.[0].length ?? 0),
    home: before.lastIndexOf('\n') + 1,
    end: cursor + after.search(/\n|$/),
  };
}

type CursorTarget = keyof ReturnType<typeof cursorTargets>;

// biome-ignore format: a table
const MOVES: Record<string, CursorTarget> = {
  left: 'left', right: 'right', home: 'home', end: 'end', 'ctrl+a': 'home', 'ctrl+e': 'end',
  'ctrl+left': 'wordLeft', 'alt+left': 'wordLeft', 'alt+b': 'wordLeft',
  'ctrl+right': 'wordRight', 'alt+right': 'wordRight', 'alt+f': 'wordRight',
};

// biome-ignore format: a table
const DELETIONS: Record<string, CursorTarget> = {
  backspace: 'left', 'shift+backspace': 'left', delete: 'right', 'ctrl+u': 'home', 'ctrl+k': 'end',
  'ctrl+w': 'wordLeft', 'alt+backspace': 'wordLeft', 'ctrl+backspace': 'wordLeft',
};

/** Applies a key to a text box, with a shell's editing keys. Returns undefined if the key is not an editing key. */
export function applyEditKey(edit: Edit, key: Key): Edit | undefined {
  const { text, cursor } = edit;
  const inserted = key.name === 'ctrl+j' ? '\n' : key.text.replace(/\r\n?/g, '\n');
  if (inserted)
    return { text: text.slice(0, cursor) + inserted + text.slice(cursor), cursor: cursor + inserted.length };
  const targetName = MOVES[key.name] ?? DELETIONS[key.name];
  if (!targetName) return undefined;
  const target = cursorTargets(edit)[targetName];
  if (MOVES[key.name]) return { text, cursor: target };
  const [from, to] = [Math.min(target, cursor), Math.max(target, cursor)];
  return { text: text.slice(0, from) + text.slice(to), cursor: from };
}
