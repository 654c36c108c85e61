import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** Stands where there is nothing to show, and says what to do next. */
export function Empty({ Icon, title, children }: { Icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      <p className="muted">{children}</p>
    </div>
  );
}

export function Loading({ what }: { what: string }) {
  return (
    <p className="muted loading" role="status">
      Loading {what}… If this stays, reload the page.
    </p>
  );
}
