import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { AttachStream } from '@roam/client/attach-stream';
import { Attentiveness } from '@roam/client/attentiveness';
import { type Home, SESSION_VARIABLE } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { toText } from '@roam/protocol/frames';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Person, Session } from '@roam/protocol/schemas';
import { describeEnd, recapLine } from '@roam/protocol/session-view';
import { plain, warn } from '../output/print.ts';
import type { Server } from '../server/connect.ts';
import { readLines } from '../server/read-lines.ts';
import { Display } from './display.ts';
import { companyNews } from './presence-notice.ts';
import { OwnTerminal } from './user-terminal.ts';

const DEFAULT_DETACH_LETTER = '\\';
const FOCUS_LOST = '\x1b[O';
const NOTICE_MS = 4000;
const RECAP_MS = 6000;

/** Keys typed just before the detach key get this long to be confirmed. */
const SETTLE_MS = 1000;

export interface AttachChoices {
  readOnly?: boolean;
  recap?: boolean;
  /** How many lines from above the screen go into the user's scrollback. */
  history?: number | 'all';
}

/** A broken config.toml is reported, but keeps nobody from a session. */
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

/** Takes over the terminal, shows the session that `find` gives until a detach or its end, and then exits. */
export async function attach(
  server: Server,
  find: (terminal: OwnTerminal) => Promise<Session>,
  choices: AttachChoices = {},
): Promise<never> {
  const detachLetter = await readDetachLetter(server.home);
  const terminal = new OwnTerminal(detachLetter);
  let farewell: string;
  try {
    farewell = await show(server, terminal, await find(terminal), { ...choices, detachLetter });
  } finally {
    // An answer that came later would be typed into the user's shell.
    await terminal.answered;
    await terminal.receipts.settled();
    terminal.restore();
  }
  process.stdout.write(`[roam: ${plain(farewell)}]\n`);
  process.exit(0);
}

/** Resolves with how it ended. */
function show(
  server: Server,
  terminal: OwnTerminal,
  session: Session,
  options: AttachChoices & { detachLetter: string },
) {
  const { history = SCROLLBACK_ROWS } = options;
  const guest = server.login?.guest;
  // A link with a floor gets no scrollback in its snapshots.
  const fitsSnapshot = history !== 'all' && history <= SCROLLBACK_ROWS && guest?.history !== false;
  const lines = history === 'all' ? undefined : history;
  const readHistory = (until: number) => readLines(server, session.id, { lines, until, screen: false, ansi: true });
  const display = new Display(terminal, session.id, fitsSnapshot ? undefined : readHistory);
  const cutOffNotice = `roam: reconnecting... Ctrl+${options.detachLetter.toUpperCase()} detaches`;
  const params = { id: session.id };
  let recap = options.recap ? server.api('GET /sessions/:id/recap', { params }).catch(() => undefined) : undefined;
  let { name } = session;
  let present: Person[] | undefined;
  let { proposals } = session;
  let isCutOff = false;
  let needsRepaint = false;
  let hasEnded = false;
  /** A notice that is drawn again over each snapshot, until its time is up. */
  let flashed: string | undefined;
  let noticeTimer: NodeJS.Timeout | undefined;

  const attentiveness = new Attentiveness();
  let marking: Promise<unknown> | undefined;
  const markSeen = () => {
    marking = server.api('PATCH /sessions/:id', { params, body: { unseen: false } }).catch(() => {});
  };
  const follow = (latest: Session) => {
    name = latest.name;
    // Suspended, an agent would stop working, and a dispatched one has no shell to bring it back.
    terminal.parser.detachesOnSuspend = latest.agent !== null;
    if (latest.unseen) attentiveness.whenThere(markSeen);
  };
  follow(session);

  return new Promise<string>((resolve, reject) => {
    const end = (outcome: () => void) => {
      hasEnded = true;
      stream.close();
      clearTimeout(noticeTimer);
      // An end that was watched is no news.
      Promise.all([display.finish(), Promise.race([marking, delay(SETTLE_MS)])]).then(outcome, reject);
    };
    const settleNotice = () => display.notice(isCutOff ? cutOffNotice : '').catch(reject);
    const flash = (text: string, durationMs: number) => {
      if (hasEnded) return;
      flashed = text;
      display.notice(text).catch(reject);
      clearTimeout(noticeTimer);
      noticeTimer = setTimeout(() => {
        flashed = undefined;
        settleNotice().then(() => stream.repaint());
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
        display.snapshot(header, bytes).then(() => terminal.receipts.whenShown(drawn), reject);
        if (flashed) display.notice(flashed).catch(reject);
        recap?.then((news) => news?.text && flash(plain(recapLine(news.since, news.text, Date.now())), RECAP_MS));
        recap = undefined;
      },
      onOutput(bytes, drawn) {
        display.output(bytes).then(() => terminal.receipts.whenShown(drawn), reject);
        // Only now, so that what was missed has reached the user's scrollback first.
        if (needsRepaint) stream.repaint();
        needsRepaint = false;
      },
      onSession(latest) {
        follow(latest);
        const isProposed = !guest && latest.proposals > proposals;
        const news = isProposed
          ? `a guest proposes a message; see \`roam proposals ${latest.id}\``
          : companyNews(present, latest.present, guest?.id);
        ({ present, proposals } = latest);
        if (news) flash(plain(`roam: ${news}`), NOTICE_MS);
      },
      onExit: (ended) => end(() => resolve(`"${name}" ${describeEnd(ended)}`)),
      onConnection(connection) {
        if (connection.state === 'refused') return end(() => reject(connection.error));
        if (isCutOff === (connection.state === 'reconnecting')) return;
        isCutOff = !isCutOff;
        needsRepaint = true;
        settleNotice();
      },
      onInputLost: (message) => flash(`roam: ${message}`, NOTICE_MS),
    });

    terminal.on('input', (kind, bytes) =>
      stream.input(kind, kind === 'mouse' ? (display.cropped?.translateMouse(bytes) ?? bytes) : bytes),
    );
    terminal.on('input', (_, bytes) => (toText(bytes) === FOCUS_LOST ? attentiveness.leave() : attentiveness.stir()));
    terminal.on('palette', (palette) => stream.offerPalette(palette));
    terminal.on('resize', () => {
      // Whether or not the session follows, this terminal has reflowed its copy in a way of its own.
      stream.offerSize(terminal.size);
      needsRepaint = isCutOff;
      stream.repaint();
    });
    terminal.once('detach', async () => {
      terminal.removeAllListeners('input');
      display.stopHistory();
      for (const deadline = Date.now() + SETTLE_MS; !stream.isSettled && Date.now() < deadline; ) await delay(10);
      const lost = stream.isSettled ? '' : '; the last keys may not have arrived';
      end(() => resolve(`detached from "${name}"${lost}`));
    });
    terminal.startInput();
  });
}
