import { joinedAs } from './backend.ts';
import { api } from './client.ts';

/** Asks what the link shows now, since one that showed the terminal can come to show only the conversation. */
export function refreshGuest(): void {
  api('POST /devices/check-in').then(
    ({ guest }) => guest && guest.shows !== joinedAs.get()?.shows && joinedAs.set(guest),
    // The page's own connection tells of a server that is out of reach, or of a link that has ended.
    () => {},
  );
}
