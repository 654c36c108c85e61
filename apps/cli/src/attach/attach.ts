// `roam attach`: connects the user's terminal to a session.

import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { AttachStream } from '@roam/client/attach-stream';
import { IdleDetector } from '@roam/client/idle-detector';
import { type Home, SESSION_VARIABLE } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { toText } from '@roam/protocol/frames';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Person, Session } from '@roam/protocol/schemas';
import { describeEnd, recapLine } from '@roam/protocol/session-text';
import { quote } from 'shlex';
import { escapeControls, warn } from '../output/print.ts';
import type { Server } from '../server/connect.ts';
import { readLines } from '../server/read-lines.ts';
import { Display } from './display.ts';
import { describePresenceChange } from './presence-notice.ts';
import { UserTerminal } from './user-terminal.ts';

const DEFAULT_DETACH_LETTER = '\\';
const FOCUS_LOST = '\x1b[O';
const NOTICE_MS = 4000;
const RECAP_MS = 6000;

/** How long to wait, when detaching, for the server to confirm the last keys and that the session was seen. */
const CONFIRM_MS = 1000;

export interface AttachOptions {
  readOnly?: boolean;
  recap?: boolean;
  /** How many lines from above the screen go into the user's scrollback. */
  history?: number | 'all';
}

/**
 * Returns the key that detaches when pressed with Ctrl. A broken config.toml is reported, but does not prevent
 * attaching.
 */
async function readDetachLetter(home: Home): Promise<string> {
  if (!existsSync(home.config)) return DEFAULT_DETACH_LETTER;
  const { readConfig } = await import('@roam/home/config');
  try {
    return readConfig(home).detach_key?.slice(-1) ?? DEFAULT_DETACH_LETTER;
  } catch (error) {
    if (!(error instanceof RoamError)) throw error;
    warn(error.message, error.remedy, `Until then, Ctrl+${DEFAULT_DETACH_LETTER} detaches.`);
    return DEFAULT_DETACH_LETTER;
  }
}

/**
 * Takes over the terminal and shows the session that `getSession` returns. Exits the process when the user detaches or
 * the session ends.
 */
export async function attach(
  server: Server,
  getSession: (terminal: UserTerminal) => Promise<Session>,
  options: AttachOptions = {},
): Promise<never> {
  const detachLetter = await readDetachLetter(server.home);
  const terminal = new UserTerminal(detachLetter);
  let exitMessage: string;
  try {
    exitMessage = await showSession(server, terminal, await getSession(terminal), { ...options, detachLetter });
  } finally {
    // Wait for the terminal's replies to roam's queries. A reply that came later would be typed into the user's shell.
    await terminal.ready;
    await terminal.drawAcks.drain();
    terminal.restore();
  }
  process.stdout.write(`[roam: ${escapeControls(exitMessage)}]\n`);
  process.exit(0);
}

/**
 * Shows the session until the user detaches or the session ends, and resolves with a message that says which happened.
 */
function showSession(
  server: Server,
  terminal: UserTerminal,
  session: Session,
  options: AttachOptions & { detachLetter: string },
) {
  const { history = SCROLLBACK_ROWS } = options;
  const guest = server.login?.guest;
  // The snapshots of a share link without history have no scrollback, so its guests read history by a separate request.
  const fitsSnapshot = history !== 'all' && history <= SCROLLBACK_ROWS && guest?.history !== false;
  const lines = history === 'all' ? undefined : history;
  const readHistory = (until: number) => readLines(server, session.id, { lines, until, screen: false, ansi: true });
  let { name } = session;
  const display = new Display(terminal, () => name, fitsSnapshot ? undefined : readHistory);
  const reconnectingNotice = `roam: reconnecting... Ctrl+${options.detachLetter.toUpperCase()} detaches`;
  const params = { id: session.id };
  let recap = options.recap ? server.api('GET /sessions/:id/recap', { params }).catch(() => undefined) : undefined;
  let present: Person[] | undefined;
  let { proposals } = session;
  let isReconnecting = false;
  let needsRepaint = false;
  let hasEnded = false;
  /** The temporary notice that is being shown. It is redrawn over each snapshot until it expires. */
  let temporaryNotice: string | undefined;
  let noticeTimer: NodeJS.Timeout | undefined;

  const idleDetector = new IdleDetector();
  let markSeenRequest: Promise<unknown> | undefined;
  const markSeen = () => {
    markSeenRequest = server.api('PATCH /sessions/:id', { params, body: { unseen: false } }).catch(() => {});
  };
  const applySession = (latest: Session) => {
    name = latest.name;
    // For an agent, Ctrl+Z detaches instead of suspending. A suspended agent stops working, and a dispatched agent has
    // no shell to resume it from.
    terminal.parser.detachesOnSuspend = latest.agent !== null;
    if (latest.unseen) idleDetector.whenActive(markSeen);
  };
  applySession(session);

  return new Promise<string>((resolve, reject) => {
    const end = (finishPromise: () => void) => {
      hasEnded = true;
      stream.close();
      clearTimeout(noticeTimer);
      // Let the request that marks the session as seen finish, so that an exit that the user watched does not show as
      // unseen.
      Promise.all([display.finish(), Promise.race([markSeenRequest, delay(CONFIRM_MS)])]).then(finishPromise, reject);
    };
    const showConnectionNotice = () => display.notice(isReconnecting ? reconnectingNotice : '').catch(reject);
    const showTemporaryNotice = (text: string, durationMs: number) => {
      if (hasEnded) return;
      temporaryNotice = text;
      display.notice(text).catch(reject);
      clearTimeout(noticeTimer);
      noticeTimer = setTimeout(() => {
        temporaryNotice = undefined;
        showConnectionNotice().then(() => stream.repaint());
      }, durationMs);
    };

    const hello = {
      kind: 'cli' as const,
      readOnly: options.readOnly,
      size: terminal.size,
      palette: terminal.palette,
      scrollback: { first: fitsSnapshot ? history : 0, later: 0 },
      sshAgent: server.login ? undefined : process.env.SSH_AUTH_SOCK,
      within: process.env[SESSION_VARIABLE],
    };
    const stream: AttachStream = new AttachStream(server.transport, session.id, hello, {
      onSnapshot(header, bytes, drawn) {
        needsRepaint = false;
        display.snapshot(header, bytes).then(() => terminal.drawAcks.whenShown(drawn), reject);
        if (temporaryNotice) display.notice(temporaryNotice).catch(reject);
        recap?.then((result) => {
          if (result?.text)
            showTemporaryNotice(escapeControls(recapLine(result.since, result.text, Date.now())), RECAP_MS);
        });
        recap = undefined;
      },
      onOutput(bytes, drawn) {
        display.output(bytes).then(() => terminal.drawAcks.whenShown(drawn), reject);
        // Repaint only after the missed output has been drawn, so that the missed output reaches the user's scrollback.
        if (needsRepaint) stream.repaint();
        needsRepaint = false;
      },
      onSession(latest) {
        applySession(latest);
        const isProposed = !guest && latest.proposals > proposals;
        const change = isProposed
          ? `a guest proposes a message; see \`roam proposals ${quote(latest.name)}\``
          : describePresenceChange(present, latest.present, guest?.id);
        ({ present, proposals } = latest);
        if (change) showTemporaryNotice(escapeControls(`roam: ${change}`), NOTICE_MS);
      },
      onExit: (ended) => end(() => resolve(`"${name}" ${describeEnd(ended)}`)),
      onConnection(connection) {
        if (connection.state === 'refused') return end(() => reject(connection.error));
        if (isReconnecting === (connection.state === 'reconnecting')) return;
        isReconnecting = !isReconnecting;
        needsRepaint = true;
        showConnectionNotice();
      },
      onInputLost: (message) => showTemporaryNotice(`roam: ${message}`, NOTICE_MS),
      onLeave: () => terminal.emit('detach'),
    });

    terminal.on('input', (kind, bytes) =>
      stream.input(kind, kind === 'mouse' ? (display.cropped?.translateMouse(bytes) ?? bytes) : bytes),
    );
    terminal.on('input', (_, bytes) =>
      toText(bytes) === FOCUS_LOST ? idleDetector.markAway() : idleDetector.markActive(),
    );
    terminal.on('palette', (palette) => stream.offerPalette(palette));
    terminal.on('resize', () => {
      // Always repaint. Even if the session keeps its size, this terminal has reflowed its own copy of the screen.
      stream.offerSize(terminal.size);
      needsRepaint = isReconnecting;
      stream.repaint();
    });
    terminal.once('detach', async () => {
      terminal.removeAllListeners('input');
      display.stopHistory();
      const deadline = Date.now() + CONFIRM_MS;
      while (!stream.isInputConfirmed && Date.now() < deadline) await delay(10);
      const lost = stream.isInputConfirmed ? '' : '; the last keys may not have arrived';
      end(() => resolve(`detached from "${name}"${lost}`));
    });
    terminal.startInput();
  });
}
