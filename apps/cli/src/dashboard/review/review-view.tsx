import type { Api } from '@roam/client/api';
import { linesByChunk } from '@roam/client/streams';
import { useBackend } from '@roam/dashboard/backend';
import type { LandingStep } from '@roam/dashboard/intents';
import {
  land,
  mergeTarget,
  openPullRequestOf,
  STEP_LABELS,
  type StepChoices,
  shouldOfferFix,
  stepsFor,
  type UnconfirmedStep,
} from '@roam/dashboard/landing';
import { useChanges } from '@roam/dashboard/use-changes';
import { useMarkSeen } from '@roam/dashboard/use-session-data';
import type { Session } from '@roam/protocol/schemas';
import { commitsToConfirm, countsText, pluralize, workText } from '@roam/protocol/work-text';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo, useState } from 'react';
import { createPatchColourer } from '../../output/patch-colours.ts';
import { useSize } from '../ui/context.ts';
import type { Controls } from '../ui/controls.ts';
import type { Key } from '../ui/keys.ts';
import { type Line, toLines } from '../ui/lines.tsx';
import { noticeLines } from '../ui/notice-lines.ts';
import { FixedLines, PagerView } from '../ui/pager-view.tsx';
import { ChoiceFooter, KeysFooter, LineFooter } from '../ui/prompt-footers.tsx';
import { useReader } from '../ui/use-reader.ts';

const MAX_PATCH_LINES = 20_000;
const MAX_LINE_LENGTH = 2000;

const STEP_KEYS: Record<LandingStep, string> = { commit: 'c', push: 'u', 'pull-request': 'p', fix: 'f', merge: 'm' };

async function readPatch(api: Api, id: string): Promise<string[]> {
  const lines: string[] = [];
  const chunks = await api('GET /sessions/:id/diff', { params: { id }, query: {}, mayTakeLong: true });
  for await (const chunkLines of linesByChunk(chunks)) {
    for (const line of chunkLines)
      lines.push(line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line);
    if (lines.length > MAX_PATCH_LINES) return [...lines.slice(0, MAX_PATCH_LINES), '… `roam diff` shows the rest.'];
  }
  return lines;
}

function usePatchLines({ id, merged }: Session, version: unknown, width: number): Line[] {
  const { api } = useBackend();
  const { data, error } = useQuery({
    queryKey: ['patch', id, version],
    queryFn: () => readPatch(api, id),
    enabled: Boolean(version),
  });
  return useMemo(() => {
    if (error) return noticeLines({ error }, width);
    if (data?.length === 0) return [{ text: `${merged ? 'All of it is merged' : 'No changes yet'}. Esc goes back.` }];
    const pickColour = createPatchColourer();
    const toStyle = (colour = '') => (colour === 'bold' ? { bold: true } : { color: colour || undefined });
    return (
      data?.flatMap((line) => toLines(line, width, toStyle(pickColour(line)))) ?? [{ text: 'Loading…', dimColor: true }]
    );
  }, [data, error, width, merged]);
}

interface ReviewViewProps {
  session: Session;
  controls: Controls;
  notice: ReactNode;
  onClose(): void;
}

/** Shows a session's patch, with keys to commit, push, open a pull request and merge. */
export function ReviewView({ session, controls, notice, onClose }: ReviewViewProps) {
  const backend = useBackend();
  const { cols } = useSize();
  const { show } = controls.notices;
  const [pendingStep, setPendingStep] = useState<LandingStep>();
  const [unconfirmed, setUnconfirmed] = useState<UnconfirmedStep>();
  const [isBusy, setBusy] = useState(false);
  const width = cols - 2;
  const { data: changes, error, dataUpdatedAt } = useChanges(session);
  const patch = usePatchLines(session, dataUpdatedAt, width);
  useMarkSeen(session);

  const { name, worktree } = session;
  const counts =
    changes &&
    `${countsText(changes.counts)}, ${pluralize(changes.counts.commits, 'commit')}, ${changes.counts.uncommitted} uncommitted`;
  const facts = [
    worktree && `${worktree.branch ?? 'no branch'} → ${worktree.base}`,
    counts,
    session.merged && workText(session),
  ];
  const head = [
    ...toLines(`${name}  ${facts.filter(Boolean).join(' · ')}`, width, { bold: true }),
    ...session.pullRequests.slice(-3).flatMap(({ url, detail }) => toLines(`${url}  ${detail}`, width)),
    { text: '' },
  ];
  const reader = useReader(
    (error ? noticeLines({ error }, width) : patch).map(({ text, ...style }, index) => ({
      key: `${index}`,
      text,
      style,
    })),
  );
  const steps = isBusy ? [] : stepsFor(session);

  async function runStep(step: LandingStep, choices: StepChoices = {}): Promise<void> {
    setPendingStep(undefined);
    setUnconfirmed(undefined);
    setBusy(true);
    show({ text: `${STEP_LABELS[step]}…` });
    await land(backend, session.id, step, choices).then(
      (text) => show({ text }),
      (error) => {
        const others = commitsToConfirm(error);
        show(others ? undefined : { error });
        if (others) setUnconfirmed({ step, choices, others });
        if (shouldOfferFix(error, session)) setPendingStep('fix');
      },
    );
    setBusy(false);
  }

  function handle(key: Key): void {
    const letter = key.name === 'text' ? key.text : undefined;
    const step = (Object.keys(STEP_KEYS) as LandingStep[]).find((each) => STEP_KEYS[each] === letter);
    if (step && !isBusy) setPendingStep(step);
    else if (letter === 'q' || ['escape', 'left', 'ctrl+c', 'ctrl+d'].includes(key.name)) onClose();
    else reader.handle(key);
  }

  const cancel = () => setPendingStep(undefined);
  const confirm = (step: LandingStep, question: string, more = {}) => (
    <ChoiceFooter question={question} choices={{ y: ['confirms', () => runStep(step)], ...more }} onClose={cancel} />
  );
  const footers: Record<LandingStep, ReactNode> = {
    commit: (
      <LineFooter
        effect="commits everything"
        placeholder="A commit message; the session's task by default"
        onSubmit={(text) => runStep('commit', { message: text || undefined })}
        onClose={cancel}
      />
    ),
    'pull-request': (
      <LineFooter
        effect="pushes, and opens a pull request"
        placeholder="A title; the commit's subject or the session's task by default"
        onSubmit={(text) => runStep('pull-request', { title: text || undefined })}
        onClose={cancel}
      />
    ),
    push: confirm('push', `Push ${worktree?.branch}?`),
    fix: confirm('fix', 'Ask the agent to fix the conflicts and failing checks?'),
    merge: confirm('merge', `Merge ${mergeTarget(session)}?`, {
      s: ['squashes', () => runStep('merge', { method: 'squash' })],
      ...(!openPullRequestOf(session) && {
        p: ["merges into the remote's base, and pushes", () => runStep('merge', { push: true })],
      }),
    }),
  };
  const publishFooter = unconfirmed && (
    <ChoiceFooter
      question={unconfirmed.others.message}
      lines={unconfirmed.others.lines}
      choices={{
        y: [
          'publishes them too',
          () => runStep(unconfirmed.step, { ...unconfirmed.choices, confirm: unconfirmed.others.ids }),
        ],
      }}
      onClose={() => setUnconfirmed(undefined)}
    />
  );
  const offered = steps.map((step) => `${STEP_KEYS[step]} ${STEP_LABELS[step].toLowerCase()}`);
  return (
    <>
      <FixedLines lines={head} />
      <PagerView box={reader.box} lines={reader.lines} />
      {notice}
      {publishFooter ??
        (pendingStep ? (
          footers[pendingStep]
        ) : (
          <KeysFooter hints={[...offered, reader.position, 'Esc closes']} onKey={handle} />
        ))}
    </>
  );
}
