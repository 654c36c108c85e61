import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface ListEntryProps {
  Icon: LucideIcon;
  title: string;
  detail: string;
  isFaulty?: boolean;
  /** Its button. */
  children?: ReactNode;
}

/** One of a dialog's `entries`. */
export function ListEntry({ Icon, title, detail, isFaulty, children }: ListEntryProps) {
  return (
    <li>
      <Icon className="muted" />
      <span className="menu-text">
        <span>{title}</span>
        <small className={isFaulty ? 'deleted' : 'muted'}>{detail}</small>
      </span>
      {children}
    </li>
  );
}
