import { countInSection } from '@roam/dashboard/layout';
import { useEffect, useSyncExternalStore } from 'react';
import { sessions } from '../../api/live-sessions.ts';
import logo from '../../ui/logo.svg';

function faviconUrl(count: number): string {
  if (count === 0) return logo;
  const text = `<text x="16" y="${count > 9 ? 23 : 25}" font-size="${count > 9 ? 20 : 26}">${Math.min(count, 99)}</text>`;
  const textStyle = 'font-family="system-ui,sans-serif" font-weight="700" text-anchor="middle"';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" ${textStyle}><rect width="32" height="32" rx="8" fill="#f5c242"/>${text}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Sets the tab's title. The title and the tab's icon also show how many sessions need input. */
export function useTitle(title: string): void {
  const waiting = useSyncExternalStore(sessions.listen, () => countInSection('Needs input', sessions.get() ?? []));
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ''}${title} · roam`;
    document.querySelector('link[rel="icon"]')?.setAttribute('href', faviconUrl(waiting));
  }, [title, waiting]);
}
