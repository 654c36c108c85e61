import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** The placeholder for a view with no content. Its text should say what the user can do next. */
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
