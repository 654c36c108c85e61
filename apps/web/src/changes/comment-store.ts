import type { LineComment } from '@roam/dashboard/comments';
import { keptAs } from '@roam/dashboard/persisted-state';
import { useStore } from '@roam/dashboard/store';
import { keyFor } from '../server/api.ts';
import { stored } from '../stored.ts';

export interface Comment extends LineComment {
  id: string;
  session: string;
}

const all = stored(
  keyFor('comments'),
  keptAs<Comment[]>([], (comments) =>
    comments.every(({ path, quote, text }) => [path, quote, text].every((part) => typeof part === 'string')),
  ),
);

/** Comments that have not been sent. They are kept as they are typed. */
export const useComments = (session: string) => useStore(all).filter((comment) => comment.session === session);

export function addComment(comment: Omit<Comment, 'id' | 'text'>): void {
  all.set([...all.value, { ...comment, id: `${Date.now()}-${Math.random()}`, text: '' }]);
}

export function changeComment({ id }: Comment, change: Partial<LineComment>): void {
  all.set(all.value.map((comment) => (comment.id === id ? { ...comment, ...change } : comment)));
}

export function removeComments(gone: Comment[]): void {
  all.set(all.value.filter((comment) => !gone.some(({ id }) => id === comment.id)));
}
