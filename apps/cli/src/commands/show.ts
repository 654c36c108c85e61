import { hasOtherMachines, isUnreachable, lastSeenText, moveText } from '@roam/protocol/machine-text';
import { describeEnd, formatCommand, formatForeground, personName, presentFolder } from '@roam/protocol/session-text';
import { countsText } from '@roam/protocol/work-text';
import type { Command } from 'commander';
import { dialogLines, localTime, scheduleText } from '../output/agent-text.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { notePrintedDialogs } from './shared/printed-dialogs.ts';

export function showCommand(program: Command): void {
  addJsonCommand(program, 'show <id>', 'show one session').action(async (id: string, flags: JsonFlag) => {
    const session = await connect().api('GET /sessions/:id/work', { params: { id } });
    const { inbox, schedule, prompt, warnings, worktree, changes, pullRequests, shell } = session;
    const fields = {
      id: session.id,
      name: session.name,
      machine: hasOtherMachines([session])
        ? session.machine + (isUnreachable(session) ? `, unreachable; ${lastSeenText(session, Date.now())}` : '')
        : null,
      move: session.move && moveText(session.move),
      state: session.endedAt || session.dormant ? `${session.state}: it ${describeEnd(session)}` : session.state,
      summary: session.summary,
      resets: session.resetsAt && localTime(session.resetsAt),
      inbox: inbox.waiting > 0 ? `${inbox.waiting} waiting. ${inbox.held?.text ?? ''}`.trim() : null,
      schedule: schedule && scheduleText(schedule),
      agent: session.agent,
      conversation: session.conversation,
      'started by': session.startedBy,
      coordinator: session.coordinator,
      processes: session.processes || null,
      pinned: session.pinned ? 'yes' : null,
      muted: session.muted ? 'yes' : null,
      links: session.shares || null,
      proposals: session.proposals || null,
      pid: session.pid,
      // The server sends a guest neither the command nor the folder.
      command: formatCommand(session.command) || null,
      running: shell && (shell.command ? formatForeground(shell.command) : 'nothing; the shell is at its prompt'),
      folder: presentFolder(session) || null,
      repository: session.repo,
      branch: worktree && `${worktree.branch ?? '(detached)'}${worktree.base ? `, into ${worktree.base}` : ''}`,
      changes: session.merged
        ? 'merged'
        : changes && countsText(changes) + (session.readyForReview ? ', ready for review' : ''),
      group: session.group,
      size: `${session.cols}x${session.rows}`,
      clients: session.clients || 'none',
      present:
        session.present.map((person) => personName(person) + (person.typing ? ', typing' : '')).join('; ') || null,
      created: session.createdAt,
      ended: session.endedAt,
      archived: session.archivedAt && `${session.archivedAt}; \`roam unarchive\` brings it back`,
      url: session.url,
    };
    const rows = [
      ...Object.entries(fields),
      ...pullRequests.map(({ url, detail }) => ['pull request', `${url} (${detail})`] as const),
      ...warnings.map((warning) => ['warning', warning] as const),
    ];
    const lines = rows.flatMap(([label, value]) => (value == null ? [] : `${label.padEnd(14)}${value}`));
    notePrintedDialogs([session]);
    printResult(flags, session, ...lines, ...(prompt ? ['', ...dialogLines(prompt)] : []));
  });
}
