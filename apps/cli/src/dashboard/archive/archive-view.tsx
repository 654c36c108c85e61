import { useBackend } from '@roam/dashboard/backend';
import { summaryText } from '@roam/dashboard/row-text';
import { emptyArchiveText, useArchive } from '@roam/dashboard/use-archive';
import { useHasMachines } from '@roam/dashboard/use-machines';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { formatAge } from '@roam/protocol/session-text';
import { useEffect, useState } from 'react';
import { cell } from '../../terminal/fit-text.ts';
import { type Actions, type Key, runAction } from '../../terminal/keys.ts';
import { ChoiceList, useChoice } from '../ui/choice-list.tsx';
import { useSize } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import { toLines } from '../ui/lines.tsx';
import { missingLines, noticeLines } from '../ui/notice-lines.ts';
import { FixedLines } from '../ui/pager-view.tsx';
import { ChoiceFooter, KeysFooter } from '../ui/prompt-footers.tsx';
import { TextBox, useText } from '../ui/text-box.tsx';

function toChoices(sessions: Session[], width: number, showsMachine: boolean) {
  const now = Date.now();
  const widthOf = (texts: (string | null)[], most: number) =>
    Math.min(Math.max(...texts.map((text) => text?.length ?? 0)), most);
  const nameWidth = widthOf(
    sessions.map(({ name }) => name),
    Math.floor(width / 3),
  );
  const repoWidth = widthOf(
    sessions.map(({ repo }) => repo),
    Math.floor(width / 6),
  );
  const machineWidth = widthOf(
    sessions.map(({ machine }) => machine),
    Math.floor(width / 6),
  );
  return sessions.map((session) => {
    const { id, name, repo, archivedAt } = session;
    const cells = [
      cell(name, nameWidth),
      cell(formatAge(archivedAt ?? '', now), 8),
      showsMachine && cell(session.machine, machineWidth),
      repoWidth > 0 && cell(repo ?? '', repoWidth),
      summaryText(session, now),
    ];
    return { key: id, session, text: cells.filter(Boolean).join('  ') };
  });
}

/** Lists the archived sessions, from where they can be read, brought back or deleted. */
export function ArchiveView({ filter: initial, controls, notice, onClose }: ViewProps & { filter: string }) {
  const { api } = useBackend();
  const { cols, rows } = useSize();
  const width = cols - 2;
  const { notices, openView } = controls;
  const [filter, setFilter] = useState(initial);
  const [doomed, setDoomed] = useState<Session>();
  const { sessions, missing, error, hasMore, showMore, refetch } = useArchive(filter);
  const choices = toChoices(sessions ?? [], width, useHasMachines());
  const { chosen, choose, handle } = useChoice(choices);
  const box = useText(filter, (typed) => {
    setFilter(typed.replace(/[\n\t]/g, ' '));
    choose();
  });
  const position = chosen ? choices.indexOf(chosen) + 1 : 0;
  useEffect(() => {
    if (position + rows > choices.length && !error) showMore();
  });

  async function showOutput({ id }: Session): Promise<void> {
    const extent = await notices.attempt(
      api('GET /sessions/:id/extent', { params: { id }, query: { alternate: true } }),
    );
    if (extent) openView({ type: 'history', id, row: extent.end - 1, text: '' });
  }

  async function remove({ id, name }: Session): Promise<void> {
    setDoomed(undefined);
    if (await notices.attempt(api('DELETE /sessions/:id', { params: { id }, query: {}, mayTakeLong: true })))
      notices.show({ text: `Deleted “${name}”.` });
    await refetch();
  }

  const session = chosen?.session;
  const actions: Actions = {
    escape: onClose,
    'ctrl+c': onClose,
    ...(session && {
      enter: () => (session.agent ? openView({ type: 'conversation', id: session.id }) : showOutput(session)),
      tab: () => showOutput(session),
      'ctrl+d': () => openView({ type: 'review', id: session.id }),
      'alt+z': () => controls.archive(session),
      'ctrl+x': () => setDoomed(session),
    }),
  };
  const handleKey = (key: Key) =>
    Object.hasOwn(actions, key.name) ? runAction(actions, key) : handle(key) || box.handle(key);
  const hints = session
    ? ['Enter reads it', 'Alt+Z unarchives', 'Esc closes', 'Tab output', 'Ctrl+D turns', 'Ctrl+X deletes']
    : ['Esc closes'];
  const title = `Archive${session ? `  ${position} of ${choices.length}${hasMore ? '+' : ''}` : ''}`;
  const emptyText = sessions ? emptyArchiveText(filter).join('. ') : 'Loading…';
  return (
    <>
      <FixedLines
        lines={[{ text: title, bold: true }, ...missingLines(missing, width), ...noticeLines({ error }, width)]}
      />
      <ChoiceList choices={choices} chosen={chosen} empty={error ? [] : toLines(emptyText, width)} />
      {notice}
      {doomed ? (
        <ChoiceFooter
          question={`Delete “${qualifiedName(doomed)}” and its history for good?`}
          choices={{ y: ['deletes it', () => remove(doomed)] }}
          onClose={() => setDoomed(undefined)}
        />
      ) : (
        <>
          <TextBox state={box} mark="/" placeholder="Filter by name, repository or branch, or with s: a: g:" />
          <KeysFooter hints={hints} onKey={handleKey} />
        </>
      )}
    </>
  );
}
