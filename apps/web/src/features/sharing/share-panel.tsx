import { useStore } from '@nanostores/react';
import { LINK_CONTENTS, LINK_LABELS } from '@roam/protocol/link-text';
import { qualifiedName } from '@roam/protocol/machine-text';
import { describeAbilities, ROLES, type Role, shellWarning } from '@roam/protocol/roles';
import type { Session } from '@roam/protocol/schemas';
import type { CreatedShare, LinkKind } from '@roam/protocol/sharing';
import { useQuery } from '@tanstack/react-query';
import { Link2, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { sessions } from '../../api/live-sessions.ts';
import { dateText } from '../../ui/date-text.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { PanelDialog } from '../../ui/form-dialog.tsx';
import { ListEntry } from '../../ui/list-entry.tsx';
import { useAction } from '../../ui/use-action.ts';
import { inWebTerms } from '../../ui/wording.ts';
import { LinkCard } from './link-card.tsx';

const ROLE_TEXTS: Record<Role, [label: string, detail: string]> = {
  view: ['View', 'Watches'],
  suggest: ['Suggest', 'Also proposes messages, which you accept or drop'],
  approve: ['Approve', 'Also answers dialogs'],
  drive: ['Drive', 'Also sends messages, and types in the terminal if the link shows it'],
};

const KIND_TITLES: Record<LinkKind, string> = {
  conversation: 'The conversation, from now on',
  terminal: 'The terminal, from now on',
  history: 'The terminal, with all history',
};

const LIFETIMES = { '15m': '15 minutes', '2h': '2 hours', '24h': '24 hours', '7d': '7 days', '30d': '30 days' };

export default function SharePanel({ session, onClose }: { session: Session; onClose(): void }) {
  const [newShare, setNewShare] = useState<CreatedShare>();
  const { data = [], error } = useQuery({
    queryKey: ['shares', useStore(sessions)?.find(({ id }) => id === session.id)?.shares],
    queryFn: () => api('GET /shares'),
    placeholderData: (last) => last,
    gcTime: 0,
  });
  const revoke = useAction(async (id: string) => {
    await api('DELETE /shares/:id', { params: { id } });
    if (id === newShare?.id) setNewShare(undefined);
  });
  const links = data.filter(({ sessionId }) => sessionId === session.id);
  // A new link that was listed and no longer is has expired, or was revoked from another device.
  const [lastListedId, setLastListedId] = useState<string>();
  const isListed = links.some(({ id }) => id === newShare?.id);
  if (newShare && isListed && lastListedId !== newShare.id) setLastListedId(newShare.id);
  if (newShare && !isListed && lastListedId === newShare.id) setNewShare(undefined);

  return (
    <PanelDialog title={`Share “${qualifiedName(session)}”`} onClose={onClose}>
      {newShare ? (
        <>
          <p>
            Whoever has this link can {describeAbilities(newShare)}. It shows {LINK_CONTENTS[newShare.shows]}. It is
            shown only this once.
          </p>
          {newShare.warnings.map((text) => (
            <Warning key={text} text={inWebTerms(text)} />
          ))}
          <LinkCard link={newShare} path={`g/${newShare.id}#`} />
          <Button className="button" onPress={() => setNewShare(undefined)}>
            Make another link
          </Button>
        </>
      ) : (
        <ShareForm session={session} onMade={setNewShare} />
      )}
      <ErrorMessage error={revoke.error ?? error} />
      {links.length > 0 && (
        <ul className="entries" aria-label="Active links">
          {links.map(({ id, role, shows, expiresAt }) => (
            <ListEntry
              key={id}
              Icon={Link2}
              title={`${ROLE_TEXTS[role][0]}, ${LINK_LABELS[shows]}`}
              detail={`${id} · until ${dateText(expiresAt)}`}
            >
              <Button className="button" aria-label={`Revoke ${id}`} onPress={() => revoke.run(id)}>
                Revoke
              </Button>
            </ListEntry>
          ))}
        </ul>
      )}
    </PanelDialog>
  );
}

function Warning({ text }: { text: string }) {
  return (
    <div className="banner compact caution" role="alert">
      <TriangleAlert />
      <p>{text}</p>
    </div>
  );
}

function ShareForm({ session: { id, agent }, onMade }: { session: Session; onMade(share: CreatedShare): void }) {
  const [role, setRole] = useState<Role>('view');
  const [expires, setExpires] = useState('24h');
  const [history, setHistory] = useState(false);
  const make = useAction(() =>
    api('POST /sessions/:id/shares', { params: { id }, body: { role, expires, history } }).then(onMade),
  );
  const warning = shellWarning(role);
  const preview = useQuery({
    queryKey: ['share-preview', id],
    queryFn: () => api('GET /sessions/:id/share-preview', { params: { id } }),
    gcTime: 0,
  });
  const withoutHistory = preview.data?.shows ?? (agent ? 'conversation' : 'terminal');
  return (
    <>
      <fieldset>
        <legend className="muted">What a guest sees</legend>
        {[false, true].map((withHistory) => {
          const kind = withHistory ? 'history' : withoutHistory;
          return (
            <label key={`${withHistory}`} className="checkbox">
              <input
                type="radio"
                name="kind"
                checked={withHistory === history}
                onChange={() => setHistory(withHistory)}
              />
              <span className="menu-text">
                {KIND_TITLES[kind]} <small className="muted">Shows {LINK_CONTENTS[kind]}</small>
              </span>
            </label>
          );
        })}
      </fieldset>
      <fieldset>
        <legend className="muted">What a guest can do</legend>
        {ROLES.map((choice) => (
          <label key={choice} className="checkbox">
            <input type="radio" name="role" checked={choice === role} onChange={() => setRole(choice)} />
            <span className="menu-text">
              {ROLE_TEXTS[choice][0]} <small className="muted">{ROLE_TEXTS[choice][1]}</small>
            </span>
          </label>
        ))}
      </fieldset>
      {warning && <Warning text={warning} />}
      <label className="field">
        Expires after
        <select className="input" value={expires} onChange={({ target }) => setExpires(target.value)}>
          {Object.entries(LIFETIMES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <ErrorMessage error={make.error} />
      <Button className="button primary" onPress={() => make.run()} isPending={make.isPending}>
        Make the link
      </Button>
    </>
  );
}
