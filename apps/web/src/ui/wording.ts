// The server words its messages for the CLI first. These functions give what the web app shows instead.

import { errorMessage, RoamError } from '@roam/protocol/errors';
import { withoutCommands } from '@roam/protocol/without-commands';
import { shareId } from './address.ts';

/** For a notice or a warning that roam itself wrote. */
export const inWebTerms = (text: string) => withoutCommands(text, shareId ? 'guest' : 'owner');

export const causeOf = (error: unknown) => (error instanceof RoamError && error.web?.message) || errorMessage(error);

/** Returns what to do about an error. There is always something, even if the error's own remedy is only for the CLI. */
export function remedyOf(error: unknown): string {
  if (!(error instanceof RoamError)) return 'Try again. If that fails too, reload the page.';
  const { remedy, web } = error;
  // The web app's own remedies point to the owner's menus, which a guest does not have.
  if (shareId) return inWebTerms(remedy) || 'If you need help with that, ask the person who shared this link.';
  return web?.remedy || inWebTerms(remedy) || 'Reload the page to see how things stand, and try again.';
}
