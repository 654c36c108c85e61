// Text that describes each kind of share link, for the CLI and the web app.

import type { LinkKind } from './sharing.ts';

/** Short labels, for lists of links. */
export const LINK_LABELS: Record<LinkKind, string> = {
  history: 'terminal and all history',
  terminal: 'terminal since the link',
  conversation: 'conversation since the link',
};

/** Each text completes the sentence "It shows …". */
export const LINK_CONTENTS: Record<LinkKind, string> = {
  history: 'the live terminal and all that came before',
  terminal: 'the screen as it is now and all that follows, but no earlier history',
  conversation: "the agent's conversation from now on, with its state and dialogs, but no terminal and nothing earlier",
};
