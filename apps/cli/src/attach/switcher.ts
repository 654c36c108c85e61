// The switcher's state and keys. `switcher-panel.ts` draws it.

import { StringDecoder } from 'node:string_decoder';
import type { Shortcuts } from '@roam/home/shortcut';
import type { Session } from '@roam/protocol/schemas';
import type { InputKind } from '@roam/protocol/terminal';
import { keyPresses } from '@roam/terminal/key-presses';
import type { ReadableAtom } from 'nanostores';
import { applyEditKey, type Edit } from '../terminal/edit-keys.ts';
import { findSessions } from '../terminal/find-sessions.ts';
import { type Key, KeyReader } from '../terminal/keys.ts';
import type { Display } from './display.ts';
import { drawSwitcher, MAX_ROWS } from './switcher-panel.ts';

export type Choice =
  | { type: 'session'; session: Session }
  | { type: 'shell'; session: Promise<Session> }
  /** A key to send to the session that is shown. */
  | { type: 'key'; bytes: Buffer }
  | { type: 'none' };

export interface SwitcherOptions {
  display: Pick<Display, 'setPanel' | 'refresh'>;
  shortcuts: Shortcuts;
  sessions: ReadableAtom<Session[] | undefined>;
  hasMachines: ReadableAtom<boolean>;
  /** The ids of the sessions that the user was in, the most recent first. */
  recent: string[];
  currentId: string | undefined;
  /** The session that `roam attach` itself runs in, which it cannot show. */
  enclosingId: string | undefined;
  startShell?: (beside: Session | undefined) => Promise<Session>;
  /** Called once, when the switcher has closed. `rest` is what was typed after the key that closed it. */
  onChoice(choice: Choice, rest: Buffer): void;
}

// biome-ignore format: a table
const MOVES: Record<string, number> = {
  up: -1, 'ctrl+p': -1, 'shift+tab': -1, down: 1, 'ctrl+n': 1, tab: 1, pageup: -MAX_ROWS, pagedown: MAX_ROWS,
};

export class Switcher {
  /** The next key goes to the session, even if it is one of roam's own. */
  isQuoting = false;

  private search: Edit = { text: '', cursor: 0 };
  private found: Session[] = [];
  /** The selection stays on its session when the list changes, so that Enter opens what the user saw. */
  private selectedId: string | undefined;
  private readonly decoder = new StringDecoder();
  private readonly stopListening: () => void;
  private readonly options: SwitcherOptions;

  constructor(options: SwitcherOptions) {
    const { display, sessions, shortcuts, currentId } = options;
    this.options = options;
    this.stopListening = sessions.subscribe(() => this.update());
    void display.setPanel((size) => {
      const { search, selectedId, isQuoting, previous } = this;
      const found = sessions.value && this.found;
      const canStartShell = options.startShell !== undefined;
      const showsMachine = options.hasMachines.get();
      return drawSwitcher(
        { search, found, selectedId, currentId, previous, isQuoting, shortcuts, canStartShell, showsMachine },
        size,
      );
    });
  }

  input(kind: InputKind, bytes: Buffer): void {
    const text = this.decoder.write(bytes);
    if (kind === 'paste') this.press({ name: 'paste', text: text.replace(/\x1b\[20[01]~|[\x00-\x1f]/g, '') });
    if (kind !== 'key') return;
    const presses = keyPresses(text);
    for (const [index, encoded] of presses.entries()) {
      const choice = this.isQuoting
        ? { type: 'key' as const, bytes: Buffer.from(encoded) }
        : this.press(readKey(encoded));
      if (choice) {
        this.choose(choice, presses.slice(index + 1).join(''));
        return;
      }
    }
  }

  choosePrevious(): void {
    const session = this.previous;
    this.choose(session ? { type: 'session', session } : { type: 'none' });
  }

  private get sessions(): Session[] {
    return (this.options.sessions.value ?? []).filter(({ id }) => id !== this.options.enclosingId);
  }

  private get previous(): Session | undefined {
    const byId = new Map(this.sessions.map((session) => [session.id, session]));
    return byId.get(this.options.recent.find((id) => id !== this.options.currentId && byId.has(id)) ?? '');
  }

  private choose(choice: Choice, rest = ''): void {
    this.stopListening();
    void this.options.display.setPanel(undefined);
    this.options.onChoice(choice, Buffer.from(rest));
  }

  private press(key: Key): Choice | undefined {
    const { found } = this;
    const { startShell, currentId, display } = this.options;
    const index = found.findIndex(({ id }) => id === this.selectedId);
    const selected = found[index];
    if (key.name === 'escape' || key.name === 'ctrl+c') return { type: 'none' };
    if (key.name === 'enter') return selected && { type: 'session', session: selected };
    if (key.name === 'ctrl+o' && startShell)
      return { type: 'shell', session: startShell(this.sessions.find(({ id }) => id === currentId)) };

    // Some terminals keep Ctrl+V for pasting. Ctrl+Q is what Emacs uses for the same job.
    this.isQuoting = currentId !== undefined && (key.name === 'ctrl+v' || key.name === 'ctrl+q');
    const move = MOVES[key.name];
    if (move) this.selectedId = found[Math.min(Math.max(index + move, 0), found.length - 1)]?.id;
    const search = key.name === 'ctrl+j' ? undefined : applyEditKey(this.search, key);
    if (search) {
      if (search.text !== this.search.text) this.selectedId = undefined;
      this.search = search;
      this.update();
    } else {
      void display.refresh();
    }
    return undefined;
  }

  private update(): void {
    const { recent, currentId, display } = this.options;
    const found = findSessions(this.sessions, this.search.text, recent);
    // Nobody opens the switcher to stay where they are, so the session that is shown goes last until they search.
    const isLast = ({ id }: Session) => Number(id === currentId && this.search.text === '');
    this.found = found.sort((a, b) => isLast(a) - isLast(b));
    this.selectedId ??= this.found[0]?.id;
    void display.refresh();
  }
}

function readKey(encoded: string): Key {
  const reader = new KeyReader();
  const [key = { name: 'unknown', text: '' }] = [...reader.push(encoded), ...reader.flush()];
  return key;
}
