// The review comments that have not been sent yet. They are persisted as they are typed.

import { useStore } from '@nanostores/react';
import { commentFields } from '@roam/dashboard/persisted-state';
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
  ...commentFields,
});

const allComments = persistedJson(storageKey('comments'), is.array(commentSchema), []);

const newId = () => `${Date.now()}-${Math.random()}`;

export const useComments = (session: string) => useStore(allComments).filter((comment) => comment.session === session);

export function addComment(session: string, comment: LineComment): void {
  allComments.set([...allComments.get(), { ...comment, id: newId(), session }]);
}

export function setCommentText({ id }: Comment, text: string): void {
  allComments.set(allComments.get().map((comment) => (comment.id === id ? { ...comment, text } : comment)));
}

/** Puts comments back on their lines, after the message that carried them failed or was cancelled. */
export function restoreComments(session: string, comments: LineComment[]): void {
  allComments.set([...comments.map((comment) => ({ ...comment, id: newId(), session })), ...allComments.get()]);
}

/** A comment stays if its text has been edited since the caller got it. */
export function removeComments(removed: Comment[]): void {
  const isRemoved = (comment: Comment) => removed.some(({ id, text }) => id === comment.id && text === comment.text);
  allComments.set(allComments.get().filter((comment) => !isRemoved(comment)));
}
