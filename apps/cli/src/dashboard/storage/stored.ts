// What the user has prepared in this dashboard but not sent yet, besides the text in the message boxes.

import { randomUUID } from 'node:crypto';
import type { LineComment } from '@roam/dashboard/review-comments';
import type { Draft } from '@roam/dashboard/unsent';
import type { Dispatch } from '@roam/protocol/agents';
import type { WritableAtom } from 'nanostores';
import { createContext, use } from 'react';

export interface Attachment {
  key: string;
  /** The message box that the file is attached to: a session's id, or `DISPATCH_BOX`. */
  box: string;
  name: string;
  /** Where the file is on this machine. An image from the clipboard has no path. */
  path?: string;
  /** The upload's id, once the upload has succeeded. */
  upload?: string;
  /** Why the upload failed. */
  failure?: string;
}

export interface ReviewComment extends LineComment {
  key: string;
  session: string;
}

export type AgentChoices = Pick<Dispatch, 'model' | 'permissionMode'>;

export interface DispatchChoices {
  /** The agent to dispatch, if it is not the default one. */
  agent?: string;
  /** The machine to dispatch on, or `auto`. */
  on?: string;
  byAgent: Record<string, AgentChoices>;
}

export interface Stored {
  attachments: WritableAtom<Attachment[]>;
  comments: WritableAtom<ReviewComment[]>;
  choices: WritableAtom<DispatchChoices>;
}

export const StoredContext = createContext<Stored | undefined>(undefined);

export const useStored = () => use(StoredContext) as Stored;

/** Takes back the files and the comments of a request that was refused or cancelled. */
export function putExtrasBack({ attachments, comments }: Stored, box: string, draft: Draft): void {
  const files = (draft.files ?? []).map(({ id, name }) => ({ key: randomUUID(), box, name, upload: id }));
  attachments.set([...files, ...attachments.get()]);
  const returned = (draft.comments ?? []).map((comment) => ({ ...comment, key: randomUUID(), session: box }));
  comments.set([...returned, ...comments.get()]);
}
