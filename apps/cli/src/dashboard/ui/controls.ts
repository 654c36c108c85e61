import type { List } from '@roam/dashboard/use-list';
import type { Notices } from '@roam/dashboard/use-notice';
import type { Session } from '@roam/protocol/schemas';
import type { ReactNode } from 'react';
import type { Key } from '../../terminal/keys.ts';

/** A screen that takes the list's place. `id` is a session's id. */
export type View =
  | { type: 'processes' | 'adopt' | 'tickets' | 'find' | 'machines' }
  | { type: 'archive'; filter: string }
  | { type: 'archive-question'; session: Session }
  | { type: 'help'; section?: string }
  | { type: 'review'; id: string }
  | { type: 'conversation'; id: string; at?: { entry: number; text: string } }
  | { type: 'search'; text: string }
  | { type: 'history'; id: string; row: number; text: string };

/** Something that a key of the list does, and that the find view also offers by name. */
export interface Command {
  key: string;
  label: string;
  run(): unknown;
}

/** What the dashboard passes to the footer or view that is handling keys. */
export interface Controls {
  sessions: Session[];
  list: List;
  notices: Notices;
  /** How many rows the current notice takes. */
  noticeHeight: number;
  /** Says that a key must be pressed again to confirm. It is shown instead of the usual hints. */
  warning: string | undefined;
  attach(session: Session): unknown;
  /** Asks whether to archive the session, or to unarchive it if it is archived. */
  archive(session: Session): void;
  openShell(beside: Session): unknown;
  /** Closes all views, and peeks at the session. */
  peek(session: Session): void;
  /** Opens a view over the present one, to which closing it returns. */
  openView(view: View): void;
  closeViews(): void;
  /**
   * Handles the keys that mean the same in every footer. `hadText` is whether the input box had text for Ctrl+C or Esc
   * to clear.
   */
  handle(key: Key, hadText: boolean): void;
}

export interface ViewProps {
  controls: Controls;
  /** The current notice, which a view shows above its footer. */
  notice: ReactNode;
  onClose(): void;
}

/** Shift+Enter and Alt+Enter do the same, because many terminals cannot report Shift+Enter. */
export const isAltEnter = ({ name }: Key) => name === 'shift+enter' || name === 'alt+enter';
