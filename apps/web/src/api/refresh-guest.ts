import { guestIdentity } from './backend.ts';
import { api } from './client.ts';

/**
 * Asks the server what the share link shows now. A link that showed the terminal can change to show only the
 * conversation.
 */
export function refreshGuest(): void {
  api('POST /devices/check-in').then(
    ({ guest }) => {
      if (guest && guest.shows !== guestIdentity.get()?.shows) guestIdentity.set(guest);
    },
    // Ignore errors. The event stream already reports an unreachable server or an expired link.
    () => {},
  );
}
