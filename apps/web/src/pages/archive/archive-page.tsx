import './archive.css';
import { summaryText } from '@roam/dashboard/row-text';
import { emptyArchiveText, useArchive } from '@roam/dashboard/use-archive';
import { useHasMachines } from '@roam/dashboard/use-machines';
import type { Session } from '@roam/protocol/schemas';
import { formatAge } from '@roam/protocol/session-text';
import { workText } from '@roam/protocol/work-text';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { Archive } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { MissingMachines } from '../../features/machines/missing-machines.tsx';
import { HomeBar } from '../../features/navigation/home-bar.tsx';
import { UnarchiveButton } from '../../features/sessions/unarchive-button.tsx';
import { useTitle } from '../../features/status/use-title.ts';
import { Empty, Loading } from '../../ui/empty.tsx';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { ToastSlot } from '../../ui/toasts.tsx';

export function ArchivePage() {
  const { text = '' } = useSearch({ from: '/archive' });
  const navigate = useNavigate();
  const [filter, setFilter] = useState(text);
  const { sessions, missing, error, hasMore, isFetching, showMore } = useArchive(filter);
  const [emptyTitle, emptyText] = emptyArchiveText(filter);
  useTitle('Archive');

  // The address has the filter too, so that going back from a session returns to the same list.
  function changeFilter(typed: string): void {
    setFilter(typed);
    navigate({ to: '/archive', search: { text: typed || undefined }, replace: true });
  }

  return (
    <div className="full-page">
      <HomeBar />
      <main className="archive">
        <h1>Archive</h1>
        <input
          className="input"
          type="search"
          aria-label="Filter the archive"
          placeholder="Filter by name, repository or branch"
          value={filter}
          onChange={({ target }) => changeFilter(target.value)}
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
        />
        <ErrorMessage error={error} />
        <MissingMachines missing={missing} />
        {!sessions && !error && <Loading what="the archive" />}
        {sessions?.length === 0 && !isFetching && (
          <Empty Icon={Archive} title={emptyTitle}>
            {emptyText}
          </Empty>
        )}
        <ul aria-label="Archived sessions">
          {sessions?.map((session) => (
            <ArchivedRow key={session.id} session={session} />
          ))}
        </ul>
        {hasMore && (
          <Button className="button" onPress={showMore} isPending={isFetching}>
            Show older sessions
          </Button>
        )}
      </main>
      <ToastSlot />
    </div>
  );
}

function ArchivedRow({ session }: { session: Session }) {
  const { id, name, agent, repo, group, archivedAt } = session;
  const now = Date.now();
  const facts = [
    archivedAt && formatAge(archivedAt, now),
    useHasMachines() && `on ${session.machine}`,
    repo,
    agent,
    group,
    workText(session),
  ];
  return (
    <li>
      <Link to={agent ? '/s/$id/conversation' : '/s/$id'} params={{ id }}>
        <strong className="truncated">{name}</strong>
        <span className="truncated">{summaryText(session, now)}</span>
        <small className="muted truncated">{facts.filter(Boolean).join(' · ')}</small>
      </Link>
      <UnarchiveButton session={session} />
    </li>
  );
}
