// The review comments that have not been sent yet. They are persisted as they are typed.

import { useStore } from '@nanostores/react';
import type { LineComment } from '@roam/dashboard/review-comments';
import * as is from '@roam/dashboard/schema';
import { persistedJson } from '../ui/persisted-state.ts';
import { storageKey } from './client.ts';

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

const newId = () => `${Date.now()}-${Math.random()}`;

export const useComments = (session: string) => useStore(allComments).filter((comment) => comment.session === session);

export function addComment(comment: Omit<Comment, 'id' | 'text'>): void {
  allComments.set([...allComments.get(), { ...comment, id: newId(), text: '' }]);
}

export function changeComment({ id }: Comment, change: Partial<LineComment>): void {
  allComments.set(allComments.get().map((comment) => (comment.id === id ? { ...comment, ...change } : comment)));
}

/** Puts comments back on their lines, after the message that carried them failed or was cancelled. */
export function restoreComments(session: string, comments: LineComment[]): void {
  allComments.set([...comments.map((comment) => ({ ...comment, id: newId(), session })), ...allComments.get()]);
}

export function removeComments(removed: Comment[]): void {
  allComments.set(allComments.get().filter((comment) => !removed.some(({ id }) => id === comment.id)));
}
