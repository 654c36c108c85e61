import { Link } from '@tanstack/react-router';
import { SearchLink } from '../search/search-link.tsx';
import { connection } from '../server/live-sessions.ts';
import { SettingsMenu } from '../settings-menu.tsx';
import { useStore } from '../store.ts';
import { Brand } from './brand.tsx';
import { ConnectionBadge } from './connection-badge.tsx';

/** The top of each page that is about all sessions. */
export function HomeBar() {
  return (
    <header className="bar">
      <Link to="/" aria-label="roam: all sessions">
        <Brand />
      </Link>
      <span className="spacer" />
      <ConnectionBadge connection={useStore(connection)} />
      <div className="bar-buttons">
        <SearchLink />
        <SettingsMenu />
      </div>
    </header>
  );
}
