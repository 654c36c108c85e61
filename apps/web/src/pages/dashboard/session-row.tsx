import { ageText, locationText, processStatusText, stateLabel, summaryText } from '@roam/dashboard/row-text';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { Link } from '@tanstack/react-router';
import { BellOff, CornerDownRight, Link2, Pin, Timer } from 'lucide-react';
import { memo } from 'react';
import { MachineTag } from '../../features/machines/machine-tag.tsx';
import { LineCounts, ProcessMark, PullRequestLink, UnseenMark } from '../../features/sessions/indicators.tsx';
import { SessionMenu } from '../../features/sessions/session-menu.tsx';
import { StateBadge } from '../../features/sessions/state-badge.tsx';

interface SessionRowProps {
  session: Session;
  depth: number;
  now: number;
  isSelected: boolean;
  showsGroup: boolean;
  showsMachine: boolean;
  onPeek(session: Session): void;
}

export const SessionRow = memo(
  ({ session, depth, now, isSelected, showsGroup, showsMachine, onPeek }: SessionRowProps) => {
    const { id, name, unseen, pinned, group, agent, changes, merged, process, changedAt } = session;
    const summary = summaryText(session, now);
    // Only the selected row is in the tab order. The arrow keys choose the row.
    const tabIndex = isSelected ? 0 : -1;
    return (
      <div
        className={`session-row ${unseen ? 'is-unseen' : ''} ${showsMachine ? 'has-machine' : ''}`}
        data-state={session.reachable ? session.state : 'unreachable'}
      >
        <span className="row-lead">{unseen && <UnseenMark />}</span>
        <span className="row-icon" aria-hidden title={stateLabel(session)}>
          <StateBadge session={session} iconOnly />
        </span>
        <span className="row-name" style={{ paddingLeft: `${Math.min(Math.max(depth - 1, 0), 5)}rem` }}>
          {depth > 0 && <CornerDownRight />}
          <Link to="/s/$id" params={{ id }} className="truncated" tabIndex={tabIndex} title={`Open ${name}`}>
            {name}
          </Link>
          {pinned && <Pin role="img" aria-label="Pinned" aria-hidden={false} />}
          {session.processes > 0 && <ProcessMark />}
          {session.muted && <BellOff role="img" aria-label="Muted" aria-hidden={false} />}
          {session.shares > 0 && <Link2 role="img" aria-label="Shared" aria-hidden={false} />}
          {showsGroup && group && (
            <span className="row-group">
              <span className="tag truncated">{group}</span>
            </span>
          )}
        </span>
        {showsMachine && <MachineTag machine={session.machine} />}
        <button
          type="button"
          className="row-summary"
          tabIndex={tabIndex}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPeek(session)}
        >
          <span className="visually-hidden">Peek at {qualifiedName(session)}: </span>
          <span className="truncated">{summary}</span>
        </button>
        <span className="row-work">
          {merged ? <span className="tag">merged</span> : changes && changes.files > 0 && <LineCounts {...changes} />}
          <PullRequestLink pullRequests={session.pullRequests} tabIndex={tabIndex} />
        </span>
        <span className="row-place truncated">
          <bdi>{locationText(session)}</bdi>
        </span>
        <span className="row-agent truncated">{agent}</span>
        <span className="row-state truncated">{stateLabel(session)}</span>
        <span className={`row-process ${process}`}>
          {session.reachable && (process === 'sleeping' ? <Timer /> : <i />)}
          {processStatusText(session, now)}
        </span>
        <time className="row-age" dateTime={changedAt}>
          {ageText(session, now)}
        </time>
        <SessionMenu session={session} isTabStop={isSelected} />
      </div>
    );
  },
);
