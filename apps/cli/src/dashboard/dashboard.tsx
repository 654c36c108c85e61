import { useStore } from '@nanostores/react';
import { useBackend } from '@roam/dashboard/backend';
import { headerOf } from '@roam/dashboard/layout';
import { emptyListText } from '@roam/dashboard/row-text';
import { useDispatchInput } from '@roam/dashboard/use-dispatch-input';
import { useList } from '@roam/dashboard/use-list';
import { useNotice } from '@roam/dashboard/use-notice';
import { useNow } from '@roam/dashboard/use-now';
import { SECOND_PRESS_MS, useRemoval } from '@roam/dashboard/use-removal';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-text';
import { Box } from 'ink';
import { useEffect, useState } from 'react';
import { DispatchFooter } from './compose/dispatch-footer.tsx';
import { hasEnded, PeekFooter } from './compose/peek-footer.tsx';
import { lastDismissible, unsentLines } from './compose/unsent-lines.ts';
import { Heading } from './list/heading.tsx';
import { ListView } from './list/list-view.tsx';
import { ReviewView } from './review/review-view.tsx';
import { useSize, useTty } from './ui/context.ts';
import type { Controls } from './ui/controls.ts';
import type { Key } from './ui/keys.ts';
import { Lines } from './ui/lines.tsx';
import { noticeLines } from './ui/notice-lines.ts';
import { LineFooter, RemovalFooter } from './ui/prompt-footers.tsx';
import { useAttach } from './use-attach.ts';
import { AdoptView } from './views/adopt-view.tsx';
import { HelpView } from './views/help-view.tsx';
import { ProcessView } from './views/process-view.tsx';

type Mode = { type: 'help' | 'processes' | 'adopt' } | { type: 'rename' | 'review'; id: string };

const NO_SESSIONS: Session[] = [];

export function Dashboard() {
  const { api, live, unsent } = useBackend();
  const { screen, cwd, keys } = useTty();
  const { cols, rows } = useSize();
  const loaded = useStore(live.sessions);
  const all = loaded ?? NO_SESSIONS;
  const connection = useStore(live.connection);
  const [alert] = useStore(live.alerts);
  const unsentRows = useStore(unsent.rows);
  const now = useNow(all);
  const [notice, notices] = useNotice();
  const box = useDispatchInput(all, (repo) => (repo ? { repo } : { cwd }));
  const list = useList(all, box.found, notices);
  const removal = useRemoval(notices, keys);
  const { attach, respawn, openShell } = useAttach(notices);
  const [mode, setMode] = useState<Mode>();
  const [isLeaving, setLeaving] = useState(false);
  useEffect(() => {
    const timer = isLeaving ? setTimeout(() => setLeaving(false), SECOND_PRESS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isLeaving]);

  const { selected, session } = list;
  const modeSession = all.find(({ id }) => mode && 'id' in mode && id === mode.id);
  const close = () => setMode(undefined);

  /**
   * Attaches to a session. For an ended session, first shows its last screen, which may say why it ended; a second
   * Enter restarts it.
   */
  function open(target: Session): unknown {
    notices.show();
    if (!hasEnded(target)) return attach(target);
    if (list.isPeeking && target === session) return respawn(target);
    list.select(target.id);
    list.setPeeking(true);
    return notices.show({ text: `“${target.name}” ${describeEnd(target)}.` });
  }

  /**
   * Exits once every unsent request has been sent. If a request fails, the dashboard shows the error and stays open.
   */
  async function leave(): Promise<void> {
    notices.show({ text: 'Waiting for unsent requests… Ctrl+C twice leaves now, and the next dashboard sends them.' });
    if (await unsent.allSent()) process.exit(0);
  }

  function handle({ name, text }: Key, hadText: boolean): unknown {
    const page = Math.max(rows - 8, 1);
    const nth = list.nthUnderHeader(Number(/^alt\+([1-9])$/.exec(name)?.[1]));
    const dismissible = lastDismissible(unsentRows);
    const actions: Record<string, () => unknown> = {
      up: () => list.move(-1),
      down: () => list.move(1),
      pageup: () => list.move(-page),
      pagedown: () => list.move(page),
      home: () => list.move(-list.items.length),
      end: () => list.move(list.items.length),
      left: () => selected && !headerOf(selected).isCollapsed && list.toggle(headerOf(selected)),
      'shift+up': () => list.reorder(-1),
      'shift+down': () => list.reorder(1),
      'ctrl+n': list.selectNextNeedingInput,
      'ctrl+s': list.nextGrouping,
      'ctrl+t': () => session && list.togglePin(session),
      'ctrl+r': () => session && setMode({ type: 'rename', id: session.id }),
      'ctrl+d': () => session && setMode({ type: 'review', id: session.id }),
      'ctrl+p': () => setMode({ type: 'processes' }),
      'ctrl+o': () => session && openShell(session),
      'ctrl+x': () => removal.press(selected),
      'alt+a': () => setMode({ type: 'adopt' }),
      'alt+c': () => dismissible && unsent.dismiss(dismissible.key),
      'ctrl+l': () => screen.repaint(),
      'ctrl+z': () => screen.suspend(),
      'ctrl+c': () => (isLeaving && !hadText ? process.exit(0) : setLeaving(!hadText)),
      escape: () => hadText || notice?.error || notice?.lines?.length || leave(),
    };
    if (name !== 'ctrl+x') notices.show();
    if (nth) return open(nth);
    return text === '?' ? setMode({ type: 'help' }) : actions[name]?.();
  }

  const sessionToDelete = all.find(({ id }) => id === removal.armedId);
  const warning = isLeaving
    ? 'Ctrl+C again leaves. Sessions keep running.'
    : sessionToDelete && `Ctrl+X again deletes “${sessionToDelete.name}”.`;
  const problem = connection.state === 'refused' ? connection.error : connection.state === 'live' && box.error;
  const noticeRows = [
    ...noticeLines(notice ?? (problem ? { error: problem } : {}), cols - 2),
    ...unsentLines(unsentRows, all, cols - 2),
  ].slice(0, Math.floor(rows / 2));
  const controls: Controls = { list, notices, noticeHeight: noticeRows.length, warning, attach: open, handle };
  const noticeView = (
    <Box flexDirection="column" flexShrink={0} paddingX={1}>
      <Lines lines={noticeRows} />
    </Box>
  );

  function footer() {
    if (removal.question) return <RemovalFooter question={removal.question} removal={removal} />;
    if (mode?.type === 'rename' && modeSession) {
      const rename = (name: string) =>
        notices.attempt(
          api('PATCH /sessions/:id', { params: { id: modeSession.id }, body: { name } })
            .then(close)
            .then(() => notices.show()),
        );
      return (
        <LineFooter
          effect="renames it"
          initial={modeSession.name}
          placeholder="A name"
          onSubmit={rename}
          onClose={close}
        />
      );
    }
    if (list.isPeeking && session)
      return <PeekFooter key={session.id} session={session} now={now} controls={controls} />;
    return <DispatchFooter box={box} controls={controls} />;
  }

  function body() {
    if (mode?.type === 'help') return <HelpView onClose={close} />;
    if (mode?.type === 'adopt') return <AdoptView controls={controls} notice={noticeView} onClose={close} />;
    if (mode?.type === 'processes')
      return <ProcessView ownerId={session?.id} controls={controls} notice={noticeView} onClose={close} />;
    if (mode?.type === 'review' && modeSession)
      return <ReviewView session={modeSession} controls={controls} notice={noticeView} onClose={close} />;
    return (
      <>
        <ListView list={list} now={now} emptyText={loaded ? emptyListText(box.parsed).join('. ') : 'Connecting…'} />
        {noticeView}
        {footer()}
      </>
    );
  }

  return (
    <Box flexDirection="column" width={cols} height={rows} flexShrink={0} overflowY="hidden">
      <Heading
        sessions={all}
        defaultProfile={box.defaultProfile}
        grouping={list.grouping}
        connection={connection}
        alert={alert}
      />
      {body()}
    </Box>
  );
}
