import type { List } from '@roam/dashboard/use-list';
import type { Notices } from '@roam/dashboard/use-notice';
import type { Session } from '@roam/protocol/schemas';
import type { Key } from './keys.ts';

/** What the dashboard passes to the footer or view that is handling keys. */
export interface Controls {
  list: List;
  notices: Notices;
  /** How many rows the current notice takes. */
  noticeHeight: number;
  /** Says that a key must be pressed again to confirm. It is shown instead of the usual hints. */
  warning: string | undefined;
  attach(session: Session): unknown;
  /**
   * Handles the keys that mean the same in every footer. `hadText` is whether the input box had text for Ctrl+C or Esc
   * to clear.
   */
  handle(key: Key, hadText: boolean): void;
}

/** Shift+Enter and Alt+Enter do the same, because many terminals cannot report Shift+Enter. */
export const isAltEnter = ({ name }: Key) => name === 'shift+enter' || name === 'alt+enter';
