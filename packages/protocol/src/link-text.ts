// How the kinds of share link read to a person, the same in the CLI and the web app.

import type { LinkKind } from './sharing.ts';

/** For lists of links. */
export const LINK_LABELS: Record<LinkKind, string> = {
  history: 'terminal and all history',
  terminal: 'terminal since the link',
  conversation: 'conversation since the link',
};

/** Completes "It shows …". */
export const LINK_CONTENTS: Record<LinkKind, string> = {
  history: 'the live terminal and all that came before',
  terminal: 'the screen as it is now and all that follows, but no earlier history',
  conversation: "the agent's conversation from now on, with its state and dialogs, but no terminal and nothing earlier",
};
