import { useStore } from '@roam/dashboard/store';
import { FLOOR_TEXT, ROLE_DEEDS, ROLES, type Role, shellWarning } from '@roam/protocol/roles';
import type { Session } from '@roam/protocol/schemas';
import type { MadeShare } from '@roam/protocol/sharing';
import { useQuery } from '@tanstack/react-query';
import { Link2, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../server/api.ts';
import { sessions } from '../server/live-sessions.ts';
import { dateText } from '../ui/date-text.ts';
import { PanelDialog } from '../ui/form-dialog.tsx';
import { LinkCard } from '../ui/link-card.tsx';
import { ListEntry } from '../ui/list-entry.tsx';
import { Problem } from '../ui/problem.tsx';
import { useAction } from '../ui/use-action.ts';

const CHOICES: Record<Role, [label: string, detail: string]> = {
  view: ['View', 'Watches'],
  suggest: ['Suggest', 'Also proposes messages, which you accept or drop'],
  approve: ['Approve', 'Also answers dialogs'],
  drive: ['Drive', 'Also types, and sends messages'],
};

const LIFETIMES = { '15m': '15 minutes', '2h': '2 hours', '24h': '24 hours', '7d': '7 days', '30d': '30 days' };

export default function SharePanel({ session, onClose }: { session: Session; onClose(): void }) {
  const [made, setMade] = useState<MadeShare>();
  const { data = [], error } = useQuery({
    queryKey: ['shares', useStore(sessions)?.find(({ id }) => id === session.id)?.shares],
    queryFn: () => api('GET /shares'),
    placeholderData: (last) => last,
    gcTime: 0,
  });
  const revoke = useAction(async (id: string) => {
    await api('DELETE /shares/:id', { params: { id } });
    if (id === made?.id) setMade(undefined);
  });
  const links = data.filter(({ sessionId }) => sessionId === session.id);

  return (
    <PanelDialog title={`Share “${session.name}”`} onClose={onClose}>
      {made ? (
        <>
          <p>
            Whoever has this link can {ROLE_DEEDS[made.role]}. It opens in a browser, or with <code>roam attach</code>,
            and is shown only this once.
          </p>
          {made.warnings.map((text) => (
            <Caution key={text} text={text} />
          ))}
          <LinkCard link={made} path={`g/${made.id}#`} />
          <Button className="button" onPress={() => setMade(undefined)}>
            Make another link
          </Button>
        </>
      ) : (
        <ShareForm id={session.id} onMade={setMade} />
      )}
      <Problem error={revoke.error ?? error} />
      {links.length > 0 && (
        <ul className="entries" aria-label="Links in force">
          {links.map(({ id, role, history, expiresAt }) => (
            <ListEntry
              key={id}
              Icon={Link2}
              title={`${CHOICES[role][0]}, ${history ? 'with' : 'without'} earlier history`}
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

function Caution({ text }: { text: string }) {
  return (
    <div className="banner compact caution" role="alert">
      <TriangleAlert />
      <p>{text}</p>
    </div>
  );
}

function ShareForm({ id, onMade }: { id: string; onMade(share: MadeShare): void }) {
  const [role, setRole] = useState<Role>('view');
  const [expires, setExpires] = useState('24h');
  const [history, setHistory] = useState(false);
  const make = useAction(() =>
    api('POST /sessions/:id/shares', { params: { id }, body: { role, expires, history } }).then(onMade),
  );
  const warning = shellWarning(role);
  return (
    <>
      <fieldset aria-label="What a guest can do">
        {ROLES.map((one) => (
          <label key={one} className="checkbox">
            <input type="radio" name="role" checked={one === role} onChange={() => setRole(one)} />
            <span className="menu-text">
              {CHOICES[one][0]} <small className="muted">{CHOICES[one][1]}</small>
            </span>
          </label>
        ))}
      </fieldset>
      {warning && <Caution text={warning} />}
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
      <label className="checkbox">
        <input type="checkbox" checked={history} onChange={() => setHistory(!history)} />
        <span className="menu-text">
          Include earlier history{' '}
          <small className="muted">
            {history ? 'It shows all that this session has ever printed or said.' : FLOOR_TEXT}
          </small>
        </span>
      </label>
      <Problem error={make.error} />
      <Button className="button primary" onPress={() => make.run()} isPending={make.isPending}>
        Make the link
      </Button>
    </>
  );
}
