import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface ListEntryProps {
  Icon: LucideIcon;
  title: string;
  detail: string;
  isError?: boolean;
  /** The entry's button. */
  children?: ReactNode;
}

/** One item of an `.entries` list in a dialog. */
export function ListEntry({ Icon, title, detail, isError, children }: ListEntryProps) {
  return (
    <li>
      <Icon className="muted" />
      <span className="menu-text">
        <span>{title}</span>
        <small className={isError ? 'error-text' : 'muted'}>{detail}</small>
      </span>
      {children}
    </li>
  );
}
