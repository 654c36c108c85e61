import type { ReactNode } from 'react';
import { Brand } from './brand.tsx';
import { useTitle } from './use-title.ts';

/** A page that is one card: pairing, or something that stands in the way. */
export function NoticePage({ title, children }: { title: string; children: ReactNode }) {
  useTitle(title);
  return (
    <main className="notice-page">
      <Brand />
      <div className="card form">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
