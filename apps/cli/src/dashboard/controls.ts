import type { List } from '@roam/dashboard/use-list';
import type { Notices } from '@roam/dashboard/use-notice';
import type { Session } from '@roam/protocol/schemas';
import type { Key } from './keys.ts';

/** What the dashboard hands to whatever is at the foot of its screen. */
export interface Controls {
  list: List;
  notices: Notices;
  /** The rows that a notice takes. */
  noticeHeight: number;
  /** A key that must be pressed again, which goes before any other hint. */
  warning: string | undefined;
  attach(session: Session): unknown;
  /** For the keys that mean the same everywhere. `hadText` is whether there was any for Ctrl+C to clear. */
  handle(key: Key, hadText: boolean): void;
}

export const isAltEnter = ({ name }: Key) => name === 'shift+enter' || name === 'alt+enter';
