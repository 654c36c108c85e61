import { useStore } from '@nanostores/react';
import type { Person, Session } from '@roam/protocol/schemas';
import { isGuest, personName, typingText } from '@roam/protocol/session-text';
import { AppWindow, Smartphone, SquareTerminal, User, Users } from 'lucide-react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { ownId } from '../../api/live-sessions.ts';

const ICONS = { browser: AppWindow, phone: Smartphone, cli: SquareTerminal };

function describePerson(person: Person, { attached }: Session, ownPersonId: string | undefined): string {
  const clients = attached.filter((client) => client.person === person.id);
  const notes = [
    person.id === ownPersonId && 'you',
    isGuest(person) ? `may ${person.role}` : backend.guest && person.role,
    clients.length > 1 && `${clients.length} windows`,
    !isGuest(person) && clients.length > 0 && clients.every(({ readOnly }) => readOnly) && 'read-only',
    clients.some(({ ownsSize }) => ownsSize) && 'sets the size',
    person.typing && 'typing',
  ];
  return notes.filter(Boolean).join(', ');
}

/** A button that shows how many people have the session open, and lists them. */
export function Presence({ session }: { session: Session }) {
  const { present, attached } = session;
  const ownPersonId = useStore(ownId);
  return (
    <DialogTrigger>
      <Button
        className={present.some(isGuest) ? 'button quiet has-guests' : 'button quiet'}
        aria-label={`${present.length} here`}
      >
        <Users />
        <span>
          {present.length}
          <span className="wide-only"> here</span>
        </span>
      </Button>
      <Popover className="popover" placement="bottom end">
        <Dialog className="dialog" aria-label="Who is here">
          <ul>
            {present.map((person) => {
              const kind = attached.find((client) => client.person === person.id)?.kind;
              const Icon = (kind && ICONS[kind]) ?? User;
              return (
                <li key={person.id} className="menu-item">
                  <Icon />
                  <span className="truncated spacer">{personName(person)}</span>
                  <span className="badge">{describePerson(person, session, ownPersonId)}</span>
                </li>
              );
            })}
          </ul>
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}

/** Shows who else is typing. */
export function TypingIndicator({ session }: { session: Session }) {
  const ownPersonId = useStore(ownId);
  const text = ownPersonId && typingText(session.present.filter(({ id }) => id !== ownPersonId));
  return (
    <div className="typing" aria-live="polite">
      {text && <span>{text}…</span>}
    </div>
  );
}
