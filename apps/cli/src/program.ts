// Registers every command. Commands import heavy modules only when they run, so that every command starts fast.

import { agentsCommand } from './commands/agents.ts';
import { answerCommand } from './commands/answer.ts';
import { archiveCommands } from './commands/archive.ts';
import { askCommands } from './commands/ask.ts';
import { attachCommand } from './commands/attach.ts';
import { auditCommand } from './commands/audit.ts';
import { backupCommands } from './commands/backup.ts';
import { commitCommand } from './commands/commit.ts';
import { completionCommands } from './commands/completions.ts';
import { conversationCommand } from './commands/conversation.ts';
import { devicesCommand } from './commands/devices.ts';
import { diffCommand } from './commands/diff.ts';
import { doctorCommand } from './commands/doctor.ts';
import { downCommand } from './commands/down.ts';
import { eventsCommand } from './commands/events.ts';
import { explainCommand } from './commands/explain.ts';
import { exportCommand } from './commands/export.ts';
import { fixCommand } from './commands/fix.ts';
import { forkCommand } from './commands/fork.ts';
import { interruptCommand } from './commands/interrupt.ts';
import { joinCommands } from './commands/join.ts';
import { keysCommand } from './commands/keys.ts';
import { loginCommand } from './commands/login.ts';
import { logoutCommand } from './commands/logout.ts';
import { logsCommand } from './commands/logs.ts';
import { lsCommand } from './commands/ls.ts';
import { machineCommand } from './commands/machine.ts';
import { mailCommand } from './commands/mail.ts';
import { mcpCommand } from './commands/mcp.ts';
import { mergeCommand } from './commands/merge.ts';
import { moveCommand } from './commands/move.ts';
import { newCommand } from './commands/new.ts';
import { notificationCommands } from './commands/notifications.ts';
import { openCommand } from './commands/open.ts';
import { pairCommand } from './commands/pair.ts';
import { pinCommands } from './commands/pin.ts';
import { prCommand } from './commands/pr.ts';
import { procCommand } from './commands/proc.ts';
import { profilesCommand } from './commands/profiles.ts';
import { proposalCommands } from './commands/proposals.ts';
import { pruneCommand } from './commands/prune.ts';
import { pushCommand } from './commands/push.ts';
import { renameCommand } from './commands/rename.ts';
import { repoCommand } from './commands/repo.ts';
import { respawnCommand } from './commands/respawn.ts';
import { restartCommand } from './commands/restart.ts';
import { rewindCommand } from './commands/rewind.ts';
import { rmCommand } from './commands/rm.ts';
import { runCommand } from './commands/run.ts';
import { screenCommand } from './commands/screen.ts';
import { searchCommand } from './commands/search.ts';
import { sendCommand } from './commands/send.ts';
import { serveCommand } from './commands/serve.ts';
import { serviceCommand } from './commands/service.ts';
import { shareCommand } from './commands/share.ts';
import { sharesCommand } from './commands/shares.ts';
import { shellCommand } from './commands/shell.ts';
import { showCommand } from './commands/show.ts';
import { statusCommand } from './commands/status.ts';
import { stopCommand } from './commands/stop.ts';
import { ticketCommand } from './commands/ticket.ts';
import { trashCommand } from './commands/trash.ts';
import { turnsCommand } from './commands/turns.ts';
import { upCommand } from './commands/up.ts';
import { waitCommand } from './commands/wait.ts';
import { worktreesCommand } from './commands/worktrees.ts';
import { createProgram } from './run-program.ts';

const GROUPS = {
  'Agents:': [
    agentsCommand,
    runCommand,
    sendCommand,
    answerCommand,
    interruptCommand,
    waitCommand,
    explainCommand,
    mailCommand,
    conversationCommand,
    profilesCommand,
  ],
  'Turns:': [turnsCommand, rewindCommand, forkCommand],
  'Processes and teams:': [procCommand, ticketCommand, askCommands, mcpCommand],
  'Repositories:': [
    repoCommand,
    diffCommand,
    shellCommand,
    commitCommand,
    pushCommand,
    prCommand,
    mergeCommand,
    fixCommand,
    worktreesCommand,
    trashCommand,
  ],
  'Sessions:': [
    newCommand,
    lsCommand,
    eventsCommand,
    showCommand,
    attachCommand,
    openCommand,
    screenCommand,
    logsCommand,
    searchCommand,
    exportCommand,
    keysCommand,
    stopCommand,
    respawnCommand,
    rmCommand,
    archiveCommands,
    pruneCommand,
    renameCommand,
    pinCommands,
  ],
  'Machines:': [machineCommand, joinCommands, moveCommand],
  'Server:': [serveCommand, upCommand, downCommand, restartCommand, statusCommand],
  'Maintenance:': [serviceCommand, doctorCommand, backupCommands, completionCommands],
  'Access:': [pairCommand, devicesCommand, loginCommand, logoutCommand],
  'Sharing:': [shareCommand, sharesCommand, proposalCommands, auditCommand],
  'Notifications:': [notificationCommands],
};

export const program = createProgram(GROUPS);
