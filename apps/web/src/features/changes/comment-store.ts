import { useStore } from '@nanostores/react';
import type { LineComment } from '@roam/dashboard/review-comments';
import * as is from '@roam/dashboard/schema';
import { storageKey } from '../../api/client.ts';
import { persistedJson } from '../../ui/persisted-state.ts';

export interface Comment extends LineComment {
  id: string;
  session: string;
}

const commentSchema = is.object<Comment>({
  id: is.string,
  session: is.string,
  path: is.string,
  line: is.number,
  isOld: is.boolean,
  quote: is.string,
  text: is.string,
});

const allComments = persistedJson(storageKey('comments'), is.array(commentSchema), []);

/** Returns a session's review comments that have not been sent yet. They are persisted as they are typed. */
export const useComments = (session: string) => useStore(allComments).filter((comment) => comment.session === session);

export function addComment(comment: Omit<Comment, 'id' | 'text'>): void {
  allComments.set([...allComments.get(), { ...comment, id: `${Date.now()}-${Math.random()}`, text: '' }]);
}

export function changeComment({ id }: Comment, change: Partial<LineComment>): void {
  allComments.set(allComments.get().map((comment) => (comment.id === id ? { ...comment, ...change } : comment)));
}

export function removeComments(removed: Comment[]): void {
  allComments.set(allComments.get().filter((comment) => !removed.some(({ id }) => id === comment.id)));
}
