import { useStore } from '@nanostores/react';
import { useProfiles } from '@roam/dashboard/use-catalog';
import { Link } from '@tanstack/react-router';
import { Bot, Command, Kanban } from 'lucide-react';
import { connection } from '../../api/live-sessions.ts';
import { Brand } from '../../ui/brand.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { openPanel } from '../commands/panels.ts';
import { ConnectionBadge } from '../status/connection-status.tsx';
import { ProcessButton } from './process-button.tsx';
import { SearchLink } from './search-link.tsx';
import { SettingsMenu } from './settings-menu.tsx';

/** The top bar of the pages that are not about a single session. */
export function HomeBar() {
  const defaultProfile = useProfiles().data.find(({ isDefault }) => isDefault);
  return (
    <header className="bar">
      <Link to="/" aria-label="roam: all sessions">
        <Brand />
      </Link>
      <nav className="tabs wide-only" aria-label="Views">
        <Link to="/">Dashboard</Link>
        <Link to="/grid">Grid</Link>
        <Link to="/tickets">Tickets</Link>
        <Link to="/archive">Archive</Link>
      </nav>
      <span className="spacer" />
      {defaultProfile && (
        <span className="badge default-agent" title="The default agent and model">
          <Bot />
          <span className="truncated">{`${defaultProfile.name} · ${defaultProfile.model ?? 'default model'}`}</span>
        </span>
      )}
      <ConnectionBadge connection={useStore(connection)} />
      <div className="bar-buttons">
        <IconButton Icon={Command} label="Commands" keys="Mod+K" onPress={() => openPanel.set({ name: 'palette' })} />
        <Link to="/tickets" className="button quiet narrow-only" aria-label="Tickets">
          <Kanban />
        </Link>
        <ProcessButton />
        <SearchLink />
        <SettingsMenu />
      </div>
    </header>
  );
}
