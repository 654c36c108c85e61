import { isRemoved, locationText, processStatusText } from '@roam/dashboard/row-text';
import { scheduleText } from '@roam/dashboard/schedule-text';
import type { List } from '@roam/dashboard/use-list';
import { useLastReplyOrScreen } from '@roam/dashboard/use-session-data';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-text';
import { Link } from '@tanstack/react-router';
import { ChevronsDown, Maximize2, X } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { MachineBanner } from '../../features/machines/machine-banner.tsx';
import { MachineTag } from '../../features/machines/machine-tag.tsx';
import { SessionLoading } from '../../features/machines/session-loading.tsx';
import { ReplyPanel } from '../../features/reply/reply-panel.tsx';
import { PullRequestLink } from '../../features/sessions/indicators.tsx';
import { SessionMenu } from '../../features/sessions/session-menu.tsx';
import { SessionTabs } from '../../features/sessions/session-tabs.tsx';
import { StateBadge } from '../../features/sessions/state-badge.tsx';
import { useSeenWhileVisible } from '../../features/sessions/use-seen-while-visible.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { IconButton } from '../../ui/icon-button.tsx';

const Markdown = lazy(() => import('../../features/markdown/markdown.tsx'));

/**
 * Shortens horizontal rules, because a rule as wide as the agent's screen would wrap over several lines in the peek.
 */
const shortenRules = (text: string) => text.replace(/([─━▀▄╌])\1{40,}/g, (rule) => rule.slice(0, 40));

export interface PeekProps {
  session: Session;
  list: List;
  now: number;
}

/** The panel beside the list, which shows the selected session's latest output and a reply box. */
export function Peek({ session, list, now }: PeekProps) {
  const { id, name, agent, prompt, process, pullRequests } = session;
  const { reply, lines, error } = useLastReplyOrScreen(session);
  useSeenWhileVisible(session);

  function renderLatestOutput() {
    if (prompt) return null;
    if (reply)
      return (
        <Suspense fallback={<p className="plain-text">{reply}</p>}>
          <Markdown text={reply} />
        </Suspense>
      );
    if (lines?.length) return <pre className="screen-text">{shortenRules(lines.join('\n'))}</pre>;
    if (error) return <ErrorMessage error={error} />;
    return lines ? (
      <p className="muted">No output yet. Enter opens the terminal.</p>
    ) : (
      <SessionLoading session={session} part="latest output" />
    );
  }

  return (
    <section className="peek" aria-label="Peek">
      <div className="peek-heading">
        <div className="peek-title">
          <h2 className="truncated">{name}</h2>
          <StateBadge session={session} />
          <span className="spacer" />
          <div className="bar-buttons">
            <IconButton Icon={ChevronsDown} label="Next session" keys="Act+N" onPress={list.selectNextNeedingInput} />
            <Link to="/s/$id" params={{ id }} className="button quiet" aria-label="Open" title="Open its terminal">
              <Maximize2 />
            </Link>
            <SessionMenu session={session} />
            <IconButton Icon={X} label="Close" keys="Escape" onPress={() => list.setPeeking(false)} />
          </div>
        </div>
        <div className="peek-facts">
          <MachineTag machine={session.machine} />
          <span className="muted truncated">
            {[agent, locationText(session), processStatusText(session, now)].filter(Boolean).join(' · ')}
          </span>
          <PullRequestLink pullRequests={pullRequests} />
        </div>
        {session.schedule && <p className="peek-facts muted">Schedule: {scheduleText(session.schedule)}</p>}
        <SessionTabs session={session} />
      </div>
      <MachineBanner session={session} />
      <ReplyPanel session={session} lastReply={reply}>
        {renderLatestOutput()}
        {process === 'exited' && (
          <p className="muted">This session {isRemoved(session) ? 'was removed' : describeEnd(session)}.</p>
        )}
      </ReplyPanel>
    </section>
  );
}
