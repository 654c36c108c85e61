import { useStore } from '@nanostores/react';
import { awaitsMachine, isReadable } from '@roam/dashboard/availability';
import { useBackend } from '@roam/dashboard/backend';
import { headerOf } from '@roam/dashboard/layout';
import { emptyListText } from '@roam/dashboard/row-text';
import { useDispatchInput } from '@roam/dashboard/use-dispatch-input';
import { DISPATCH_BOX } from '@roam/dashboard/use-draft';
import { useList } from '@roam/dashboard/use-list';
import { useHasMachines } from '@roam/dashboard/use-machines';
import { useNotice } from '@roam/dashboard/use-notice';
import { useNow } from '@roam/dashboard/use-now';
import { SECOND_PRESS_MS, secondPressVerb, useRemoval } from '@roam/dashboard/use-removal';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-text';
import { Box } from 'ink';
import { useEffect, useState } from 'react';
import { type Actions, type Key, runAction } from '../terminal/keys.ts';
import { type Form, listCommands } from './commands.ts';
import { DispatchFooter } from './compose/dispatch-footer.tsx';
import { NewSessionFooter } from './compose/new-session-footer.tsx';
import { OptionsFooter } from './compose/options-footer.tsx';
import { hasEnded, PeekFooter } from './compose/peek-footer.tsx';
import { lastDismissible, unsentLines } from './compose/unsent-lines.ts';
import { Heading } from './list/heading.tsx';
import { ListView } from './list/list-view.tsx';
import { MoveFooter } from './machines/move-footer.tsx';
import { OpenView } from './open-view.tsx';
import { useStored } from './storage/stored.ts';
import { CoveredContext, useSize, useTty } from './ui/context.ts';
import type { Controls, View } from './ui/controls.ts';
import { noticeLines } from './ui/notice-lines.ts';
import { FixedLines } from './ui/pager-view.tsx';
import { LineFooter, RemovalFooter } from './ui/prompt-footers.tsx';
import { useAttach } from './use-attach.ts';
import { useRing } from './use-ring.ts';

const NO_SESSIONS: Session[] = [];

export function Dashboard() {
  const { api, live, unsent, drafts } = useBackend();
  const { cwd, keys } = useTty();
  const { cols, rows } = useSize();
  const loaded = useStore(live.sessions);
  const all = loaded ?? NO_SESSIONS;
  const connection = useStore(live.connection);
  const [alert] = useStore(live.alerts);
  const unsentRows = useStore(unsent.rows);
  const now = useNow(all);
  const [notice, notices] = useNotice();
  const choices = useStore(useStored().choices);
  const box = useDispatchInput(all, (repo) => ({ ...choices, ...(repo ? { repo } : cwd && { from: { cwd } }) }));
  const list = useList(all, box.found, notices);
  const removal = useRemoval(notices, keys);
  const { attach, respawn, startSession, openShell, isAttached } = useAttach(notices, list);
  useRing(isAttached);
  const [views, setViews] = useState<View[]>([]);
  const [form, setForm] = useState<Form>();
  const [isLeaving, setLeaving] = useState(false);
  useEffect(() => {
    const timer = isLeaving ? setTimeout(() => setLeaving(false), SECOND_PRESS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isLeaving]);

  const hasMachines = useHasMachines();
  const { selected, session } = list;
  const close = () => setForm(undefined);

  function openView(view: View): void {
    notices.show();
    setViews((open) => [...open, view]);
  }

  const commands = listCommands({ list, hasMachines, openView, openForm: setForm, openShell, api, notices });

  /** Selects a session, and clears a filter that hides it. */
  function select(target: Session): void {
    // This may run after an await, when the box has other text.
    const isHidden = box.found?.every(({ id }) => id !== target.id) && drafts.get()[DISPATCH_BOX] === box.text;
    if (isHidden) box.setText('');
    list.select(target.id);
  }

  const archive = (target: Session) => openView({ type: 'archive-question', session: target });

  function peek(target: Session): unknown {
    if (target.archivedAt) return archive(target);
    setViews([]);
    select(target);
    return list.setPeeking(true);
  }

  /**
   * Attaches to a session. For an ended session, first shows its last screen, which may say why it ended; a second
   * Enter restarts it.
   */
  function open(target: Session): unknown {
    if (target.archivedAt) return archive(target);
    notices.show();
    select(target);
    if (awaitsMachine(target)) return peek(target);
    if (!hasEnded(target) || !isReadable(target)) return attach(target);
    if (list.isPeeking && target === session && views.length === 0) return respawn(target);
    peek(target);
    return notices.show({ text: `“${target.name}” ${describeEnd(target)}.` });
  }

  /**
   * Exits once every unsent request has been sent. If a request fails, the dashboard shows the error and stays open.
   */
  async function leave(): Promise<void> {
    notices.show({ text: 'Waiting for unsent requests… Ctrl+C twice leaves now, and the next dashboard sends them.' });
    if (await unsent.allSent()) process.exit(0);
  }

  function handle(key: Key, hadText: boolean): unknown {
    const { name } = key;
    const page = Math.max(rows - 8, 1);
    const nth = list.nthUnderHeader(Number(/^alt\+([1-9])$/.exec(name)?.[1]));
    const dismissible = lastDismissible(unsentRows);
    const actions: Actions = {
      ...Object.fromEntries(commands.map((command) => [command.key, command.run])),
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
      'ctrl+f': () => openView({ type: 'find' }),
      'ctrl+x': () => removal.press(selected),
      'alt+c': () => dismissible && unsent.dismiss(dismissible.key),
      'ctrl+c': () => (isLeaving && !hadText ? process.exit(0) : setLeaving(!hadText)),
      escape: () => hadText || notice?.error || notice?.lines?.length || leave(),
    };
    if (name !== 'ctrl+x') notices.show();
    return nth ? open(nth) : runAction(actions, key);
  }

  const sessionToDelete = all.find(({ id }) => id === removal.armedId);
  const warning = isLeaving
    ? 'Ctrl+C again leaves. Sessions keep running.'
    : sessionToDelete && `Ctrl+X again ${secondPressVerb(sessionToDelete)} “${qualifiedName(sessionToDelete)}”.`;
  const problem = connection.state === 'refused' ? connection.error : connection.state === 'live' && box.error;
  const noticeRows = [
    ...noticeLines(notice ?? (problem ? { error: problem } : {}), cols - 2),
    ...unsentLines(unsentRows, all, cols - 2),
  ].slice(0, Math.floor(rows / 2));
  const controls: Controls = {
    sessions: all,
    list,
    notices,
    noticeHeight: noticeRows.length,
    warning,
    attach: open,
    peek,
    archive,
    openShell,
    openView,
    closeViews: () => setViews([]),
    handle,
  };
  const noticeView = <FixedLines lines={noticeRows} />;

  function footer() {
    if (removal.question) return <RemovalFooter question={removal.question} removal={removal} />;
    if (form?.type === 'options') return <OptionsFooter box={box} onClose={close} />;
    if (form?.type === 'new-session') return <NewSessionFooter {...{ startSession, notices }} onClose={close} />;
    if (form?.type === 'move') return <MoveFooter session={form.session} notices={notices} onClose={close} />;
    if (form?.type === 'rename') {
      const renamed = form.session;
      const rename = (name: string) =>
        notices.attempt(
          api('PATCH /sessions/:id', { params: { id: renamed.id }, body: { name } })
            .then(close)
            .then(() => notices.show()),
        );
      return (
        <LineFooter effect="renames it" initial={renamed.name} placeholder="A name" onSubmit={rename} onClose={close} />
      );
    }
    if (list.isPeeking && session)
      return <PeekFooter key={session.id} session={session} now={now} controls={controls} />;
    return <DispatchFooter box={box} controls={controls} />;
  }

  function body() {
    if (views.length > 0)
      return views.map((view, index) => {
        const isCovered = index < views.length - 1;
        const onClose = () => setViews((open) => open.filter((other) => other !== view));
        return (
          <CoveredContext key={`${index} ${view.type}`} value={isCovered}>
            <Box display={isCovered ? 'none' : 'flex'} flexDirection="column" flexGrow={1} flexBasis={0}>
              <OpenView {...{ view, commands, controls, onClose }} notice={noticeView} />
            </Box>
          </CoveredContext>
        );
      });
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
        agent={box.request.agent}
        model={box.request.model ?? box.profiles.find(({ name }) => name === box.request.agent)?.model}
        grouping={list.grouping}
        connection={connection}
        alert={alert}
        now={now}
      />
      {body()}
    </Box>
  );
}
