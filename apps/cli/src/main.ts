// `roam`. Commands load what is heavy only when they run, so that `roam attach` starts fast.

import { VERSION } from '@roam/home/version';
import { codeOf, RoamError } from '@roam/protocol/errors';
import { Command, CommanderError } from 'commander';
import { agentsCommand } from './commands/agents.ts';
import { answerCommand } from './commands/answer.ts';
import { askCommands } from './commands/ask.ts';
import { attachCommand } from './commands/attach.ts';
import { auditCommand } from './commands/audit.ts';
import { commitCommand } from './commands/commit.ts';
import { devicesCommand } from './commands/devices.ts';
import { diffCommand } from './commands/diff.ts';
import { downCommand } from './commands/down.ts';
import { explainCommand } from './commands/explain.ts';
import { exportCommand } from './commands/export.ts';
import { fixCommand } from './commands/fix.ts';
import { interruptCommand } from './commands/interrupt.ts';
import { keysCommand } from './commands/keys.ts';
import { loginCommand } from './commands/login.ts';
import { logoutCommand } from './commands/logout.ts';
import { logsCommand } from './commands/logs.ts';
import { lsCommand } from './commands/ls.ts';
import { mailCommand } from './commands/mail.ts';
import { mcpCommand } from './commands/mcp.ts';
import { mergeCommand } from './commands/merge.ts';
import { newCommand } from './commands/new.ts';
import { notificationCommands } from './commands/notifications.ts';
import { openCommand } from './commands/open.ts';
import { pairCommand } from './commands/pair.ts';
import { pinCommands } from './commands/pin.ts';
import { prCommand } from './commands/pr.ts';
import { procCommand } from './commands/proc.ts';
import { profilesCommand } from './commands/profiles.ts';
import { proposalCommands } from './commands/proposals.ts';
import { pushCommand } from './commands/push.ts';
import { renameCommand } from './commands/rename.ts';
import { repoCommand } from './commands/repo.ts';
import { respawnCommand } from './commands/respawn.ts';
import { restartCommand } from './commands/restart.ts';
import { rmCommand } from './commands/rm.ts';
import { runCommand } from './commands/run.ts';
import { screenCommand } from './commands/screen.ts';
import { searchCommand } from './commands/search.ts';
import { sendCommand } from './commands/send.ts';
import { serveCommand } from './commands/serve.ts';
import { shareCommand } from './commands/share.ts';
import { sharesCommand } from './commands/shares.ts';
import { shellCommand } from './commands/shell.ts';
import { showCommand } from './commands/show.ts';
import { statusCommand } from './commands/status.ts';
import { stopCommand } from './commands/stop.ts';
import { ticketCommand } from './commands/ticket.ts';
import { upCommand } from './commands/up.ts';
import { waitCommand } from './commands/wait.ts';
import { worktreesCommand } from './commands/worktrees.ts';
import { exitQuietlyAfterHangUp } from './hang-up.ts';
import { warn } from './print.ts';

const FAILED = 1;
const WRONG_USAGE = 2;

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
    profilesCommand,
  ],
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
  ],
  'Sessions:': [
    newCommand,
    lsCommand,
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
    renameCommand,
    pinCommands,
  ],
  'Server:': [serveCommand, upCommand, downCommand, restartCommand, statusCommand],
  'Access:': [pairCommand, devicesCommand, loginCommand, logoutCommand],
  'Sharing:': [shareCommand, sharesCommand, proposalCommands, auditCommand],
  'Notifications:': [notificationCommands],
};

const program = new Command('roam')
  .description(
    'Keeps coding agents and other terminal sessions alive, and reaches them from any browser or terminal.\nAn <id> is an id, a unique prefix of one, or a name.',
  )
  .version(VERSION)
  .enablePositionalOptions()
  .showHelpAfterError('Add --help to see the usage.')
  .exitOverride();
for (const [heading, commands] of Object.entries(GROUPS)) {
  program.commandsGroup(heading);
  for (const add of commands) add(program);
}
program.commandsGroup('Help:').helpCommand(true);

exitQuietlyAfterHangUp();
// A reader that has had enough, such as `head`, is no failure.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : FAILED));

try {
  const isBare = process.argv.length === 2 && process.stdin.isTTY && process.stdout.isTTY;
  await program.parseAsync(isBare ? [...process.argv, 'agents'] : undefined);
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : WRONG_USAGE);
  if (!(error instanceof RoamError)) throw error;
  warn(error.message, ...(error.details ?? []).map((line) => `  ${line}`), error.remedy);
  process.exit(FAILED);
}
