// The bar above the changed files. It says what is shown, and offers what can be done with that.

import { obstacleOf } from '@roam/dashboard/availability';
import type { useChanges } from '@roam/dashboard/use-changes';
import type { ReviewScope } from '@roam/dashboard/use-review-scope';
import type { Session } from '@roam/protocol/schemas';
import { pluralize } from '@roam/protocol/work-text';
import { GitBranch, GitFork, RefreshCw, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { IconButton } from '../../ui/icon-button.tsx';
import { openPanel } from '../commands/panels.ts';
import { LineCounts, PullRequestLink } from '../sessions/indicators.tsx';
import { CompareDialog } from './comparison.tsx';
import { LandingButtons } from './landing-buttons.tsx';
import { ScopeMenu } from './scope-menu.tsx';
import { ForkDialog, RewindDialog, type TurnDialog, TurnsDialog } from './turn-dialogs.tsx';

interface ChangesHeadingProps {
  session: Session;
  scope: ReviewScope;
  changes: ReturnType<typeof useChanges>;
  others: Session[];
  /** Further buttons. */
  children: ReactNode;
}

export function ChangesHeading({ session, scope, changes, others, children }: ChangesHeadingProps) {
  const { agent, worktree, merged, pullRequests, archivedAt } = session;
  const { shown, turns, turn } = scope;
  const { counts } = changes.data ?? {};
  const [dialog, open] = useState<TurnDialog>();
  const refetch = () => Promise.all([changes.refetch(), turns.refetch()]);
  const isWhole = shown.type === 'all';
  const offersLanding = (isWhole || shown.type === 'new') && !archivedAt;
  const hasMenu = agent !== null || turns.list.length > 0;
  const shared = { session, onClose: () => open((latest) => (latest === dialog ? undefined : latest)) };

  return (
    <fieldset className="changes-heading" disabled={obstacleOf(session) !== undefined}>
      {hasMenu ? <ScopeMenu {...{ session, scope, others, open }} /> : <GitBranch className="muted" />}
      {isWhole && !archivedAt && (
        <code className="truncated">
          {worktree ? `${worktree.branch ?? 'no branch'} → ${worktree.base}` : 'Against the last commit'}
        </code>
      )}
      {counts && shown.type !== 'against' && (
        <>
          <span className="muted">
            {[
              pluralize(counts.files, 'file'),
              (isWhole || counts.commits > 0) && pluralize(counts.commits, 'commit'),
              counts.uncommitted > 0 && `${counts.uncommitted} uncommitted`,
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
          <LineCounts {...counts} />
        </>
      )}
      {isWhole && <PullRequestLink pullRequests={pullRequests} />}
      {isWhole && merged && <span className="tag">merged</span>}
      <span className="spacer" />
      <IconButton Icon={RefreshCw} label="Refresh" onPress={refetch} />
      {offersLanding && (counts || changes.error) && <LandingButtons session={session} onLanded={refetch} />}
      {offersLanding && merged && (
        <Button className="button" onPress={() => openPanel.set({ name: 'archive', session })}>
          Archive the session
        </Button>
      )}
      {children}
      {turn?.checkpoint && (
        <div className="landing">
          {!archivedAt && (
            <Button className="button" onPress={() => open({ name: 'rewind', to: turn.number })}>
              <Undo2 />
              Rewind to here
            </Button>
          )}
          <Button className="button" onPress={() => open({ name: 'fork', turn: turn.number })}>
            <GitFork />
            Fork from here
          </Button>
        </div>
      )}
      {dialog?.name === 'turns' && <TurnsDialog {...shared} scope={scope} open={open} />}
      {dialog?.name === 'rewind' && <RewindDialog {...shared} to={dialog.to} onRewound={refetch} />}
      {dialog?.name === 'fork' && <ForkDialog {...shared} turn={dialog.turn} />}
      {dialog?.name === 'compare' && (
        <CompareDialog {...shared} others={others} onChoose={(id) => scope.show({ type: 'against', id })} />
      )}
    </fieldset>
  );
}
