import { useStore } from '@nanostores/react';
import { summaryText } from '@roam/dashboard/row-text';
import { namesOf } from '@roam/protocol/machine-text';
import { matchesFilter } from '@roam/protocol/session-text';
import { useNavigate } from '@tanstack/react-router';
import { useState } from 'react';
import {
  Autocomplete,
  Dialog,
  Header,
  Input,
  Menu,
  MenuItem,
  MenuSection,
  Modal,
  ModalOverlay,
  SearchField,
} from 'react-aria-components';
import { flushSync } from 'react-dom';
import { sessions } from '../../api/live-sessions.ts';
import { Keys } from '../../ui/keys-view.tsx';
import { activeCommands } from '../commands/commands.ts';
import { MachineTag } from '../machines/machine-tag.tsx';
import { StateBadge } from '../sessions/state-badge.tsx';

const MAX_SESSIONS = 20;

export function Palette({ onClose }: { onClose(): void }) {
  const navigate = useNavigate();
  const [text, setText] = useState('');
  // Read the commands once, on opening, so that a command cannot switch to another session while the user is choosing.
  const [allCommands] = useState(activeCommands);
  const words = text.toLowerCase().split(/\s+/);
  const commands = allCommands.filter(
    ({ label }) => label && words.every((word) => label.toLowerCase().includes(word)),
  );
  const found = (useStore(sessions) ?? []).filter(
    (session) =>
      matchesFilter(session, text) ||
      (text.includes(':') && namesOf(session).some((name) => name.toLowerCase().startsWith(text.trim().toLowerCase()))),
  );
  const close = () => flushSync(onClose);
  const closeThen = (action: () => unknown) => () => {
    close();
    action();
  };

  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={close}>
      <Modal className="modal palette">
        <Dialog className="dialog" aria-label="Commands">
          <Autocomplete inputValue={text} onInputChange={setText}>
            <SearchField aria-label="Command or session" autoFocus>
              <Input
                type="text"
                role="combobox"
                aria-expanded
                placeholder="A command or a session"
                spellCheck={false}
              />
            </SearchField>
            <Menu
              className="menu"
              aria-label="Commands and sessions"
              autoFocus="first"
              renderEmptyState={() => <p className="muted">Nothing matches. Try fewer letters.</p>}
            >
              {commands.length > 0 && (
                <MenuSection>
                  <Header>Commands</Header>
                  {commands.map(({ label, keys, run }) => (
                    <MenuItem
                      key={label}
                      id={`do ${label}`}
                      className="menu-item"
                      textValue={label}
                      onAction={closeThen(run)}
                    >
                      <span className="truncated spacer">{label}</span>
                      {keys?.[0] && <Keys keys={keys[0]} />}
                    </MenuItem>
                  ))}
                </MenuSection>
              )}
              {found.length > 0 && (
                <MenuSection>
                  <Header>Sessions</Header>
                  {found
                    .sort((a, b) => a.position - b.position)
                    .slice(0, MAX_SESSIONS)
                    .map((session) => (
                      <MenuItem
                        key={session.id}
                        id={session.id}
                        className="menu-item"
                        textValue={session.name}
                        onAction={closeThen(() => navigate({ to: '/s/$id', params: { id: session.id } }))}
                      >
                        <StateBadge session={session} iconOnly />
                        <span className="truncated">{session.name}</span>
                        <MachineTag machine={session.machine} />
                        <span className="muted truncated spacer">{summaryText(session, Date.now())}</span>
                      </MenuItem>
                    ))}
                </MenuSection>
              )}
            </Menu>
          </Autocomplete>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
