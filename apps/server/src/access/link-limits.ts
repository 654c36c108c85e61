import { EventEmitter } from 'node:events';
import { isAgentCommand } from '@roam/agents/agent-command';
import { matches } from '@roam/agents/profile/schema';
import { dialogAlone } from '@roam/agents/state/dialog-alone';
import { platform } from '@roam/home/platform/current';
import { RoamError } from '@roam/protocol/errors';
import type { Dialog } from '@roam/protocol/schemas';
import type { LinkKind } from '@roam/protocol/sharing';
import type { ScreenText } from '@roam/protocol/terminal';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import { coversRows } from '../history/covered-rows.ts';
import type { Screen, ScreenFormat } from '../history/jobs.ts';
import type { HistoryCutoff } from '../history/journal.ts';
import type { Journals } from '../history/journals.ts';
import type { Reply } from '../host/holders/holder.ts';
import type { Clock } from '../platform/clock.ts';
import type { Settings } from '../platform/settings.ts';
import { noTerminalError } from './conversation-link.ts';
import { hadEarlierTurns, isNamedAfter, mayShowOtherConversation } from './link-kind.ts';

/** An agent CLI that has not taken over the terminal within this time is only printing something, as with `--version`. */
const TAKEOVER_TIMEOUT_MS = 2000;
const RECHECK_MS = 50;

/** What a link without history shows: the terminal, or only the conversation. */
export type LimitedKind = Exclude<LinkKind, 'history'>;

export interface LinkLimitsDeps {
  journals: Journals;
  inbox: Inbox;
  settings: Settings;
  clock: Clock;
}

interface Events {
  /** The kind has been decided for the first time, or has changed from `terminal` to `conversation`. */
  'kind-changed': [before: LimitedKind | undefined];
}

/** Keeps the guests of a link without history from seeing anything that came before the link. link-kind.ts has the rules. */
export class LinkLimits extends EventEmitter<Events> {
  readonly cutoff: HistoryCutoff;

  /** For a new link, and for a link that 0.1.0 stored, this is unknown until `refresh` has run. */
  private kind: LimitedKind | undefined;
  private hasReadLog = false;
  private cachedName: { real: string; shown: string } | undefined;
  private readonly agent: SessionAgent;
  private readonly deps: LinkLimitsDeps;

  constructor(cutoff: HistoryCutoff, kind: LimitedKind | undefined, agent: SessionAgent, deps: LinkLimitsDeps) {
    super();
    this.cutoff = cutoff;
    this.kind = kind;
    this.agent = agent;
    this.deps = deps;
  }

  get shows(): LimitedKind {
    return this.kind ?? 'conversation';
  }

  /** Brings `shows` up to date with the session's event log. */
  async refresh(): Promise<void> {
    const { tracker } = this.agent;
    if (!this.hasReadLog || !tracker.isCaughtUp) await tracker.catchUp();
    this.hasReadLog = true;
    if (this.kind !== undefined) return this.checkScreen(tracker.observation?.screen);

    const { record } = this.agent;
    const first = this.deps.inbox.first(this.agent, ({ status }) => status !== 'cancelled');
    const messages = first ? [first] : [];
    const hadTurns = record && hadEarlierTurns(this.cutoff.time, tracker.reader.past, record.conversation, messages);
    this.setKind(hadTurns || this.mayLeak(tracker.observation?.screen) ? 'conversation' : 'terminal');
  }

  /** Takes the terminal away from the link for good, if an agent may have put an earlier conversation on it. */
  checkScreen(screen: ScreenText | undefined): void {
    if (this.kind === 'terminal' && this.mayLeak(screen)) this.setKind('conversation');
  }

  /** Throws unless the guests may see all output so far. Call this after reading output, and before sending it. */
  async confirmTerminal(): Promise<void> {
    const { clock } = this.deps;
    const deadline = clock.monotonic() + TAKEOVER_TIMEOUT_MS;
    while (this.shows === 'terminal') {
      // The holder replies in order, so by the time of this reply, every event from before the output has arrived.
      const screen = await this.agent.session.holder?.request('look', {}).catch(() => undefined);
      await this.refresh();
      this.checkScreen(screen);
      if (!screen || !(await this.isAgentStarting(screen))) break;
      // Agent CLIs turn bracketed paste on when they take over the terminal.
      if (screen.bracketedPaste) this.setKind('conversation');
      else if (clock.monotonic() < deadline) await clock.sleep(RECHECK_MS);
      else break;
    }
    if (this.shows !== 'terminal') throw noTerminalError();
  }

  /** A snapshot's payload, without the older rows that were hidden behind a full-screen program when the link was made. */
  async withoutCoveredRows({ offset, cols, rows, payload }: Reply<'snapshot'>): Promise<Uint8Array> {
    const { cutoff, agent, deps } = this;
    if (!coversRows(cutoff)) return payload;
    await agent.session.flush();
    return deps.journals.query(agent.session.id, 'guestSnapshot', { cutoff, offset, cols, rows, payload });
  }

  /** The session's screen as the guests may see it. */
  async screen(format: ScreenFormat): Promise<Screen> {
    const snapshot = await this.agent.session.snapshot();
    await this.confirmTerminal();
    const { cols, rows } = snapshot;
    return this.deps.journals.screen(await this.withoutCoveredRows(snapshot), { cols, rows }, format);
  }

  /** A dialog's text is read from the screen, and so may include older lines from above the dialog. This removes them. */
  visibleDialog(dialog: Dialog): Dialog | null {
    const { tracker, profile } = this.agent;
    if (this.shows === 'terminal' && (profile || !coversRows(this.cutoff))) return dialog;
    const { observation, signals } = tracker;
    if (observation?.detected.dialog?.id !== dialog.id) return null;
    return dialogAlone(observation.detected, observation.profile, {
      isUnderWay: signals.isInTurn,
      tool: signals.turn?.tool,
      message: signals.blocker?.message,
    });
  }

  /** The name that guests see. If the session was named after a prompt from before the link, they see the profile's name. */
  get sessionName(): string {
    const { session, tracker, dispatchedProfile } = this.agent;
    // An archived session gets its id as a suffix when another session takes its name.
    const name = session.name.replace(`-${session.id}`, '');
    if (dispatchedProfile && name === this.agent.record?.adoptedName) return dispatchedProfile.name;
    if (!dispatchedProfile || this.shows === 'terminal') return session.name;
    if (this.cachedName?.real !== session.name) {
      const sent = this.earliestMessages();
      const { past } = tracker.reader;
      const revealsPrompt =
        !past.knowsFirstPromptsUntil(this.cutoff.time) ||
        [...sent, ...past.prompts].some(({ time, text }) => time <= this.cutoff.time && isNamedAfter(name, text));
      this.cachedName = { real: session.name, shown: revealsPrompt ? dispatchedProfile.name : session.name };
    }
    return this.cachedName.shown;
  }

  /** Errors name the session too, so this replaces its real name in them. */
  withShownName(error: RoamError): RoamError {
    const replace = (text: string) => text.replaceAll(this.agent.session.name, () => this.sessionName);
    const { code, message, remedy, details, web } = error;
    const inBoth = (cli: string, forWeb?: string) => ({ cli: replace(cli), web: forWeb && replace(forWeb) });
    return new RoamError(code, inBoth(message, web?.message), inBoth(remedy, web?.remedy), details?.map(replace));
  }

  /** A session is named after its dispatch's prompt, or after the first message that was typed. */
  private earliestMessages(): { time: number; text: string }[] {
    const { inbox } = this.deps;
    const typed = inbox.first(this.agent, ({ status }) => status !== 'queued' && status !== 'cancelled');
    return [inbox.first(this.agent), typed].flatMap((message) =>
      message ? { time: Date.parse(message.createdAt), text: message.text } : [],
    );
  }

  private mayLeak(screen: ScreenText | undefined): boolean {
    const { tracker, profile } = this.agent;
    const listsConversations = matches(profile?.state.screen_conversations, screen?.lines.join('\n') ?? '');
    return listsConversations || mayShowOtherConversation(tracker.reader.past);
  }

  /** An agent that is started by hand may print an old conversation before its first report. So check the command that runs. */
  private async isAgentStarting({ foreground = '' }: ScreenText): Promise<boolean> {
    const { dispatchedProfile, session } = this.agent;
    // Skip the check for a shell, because most output is a shell's echo, and on macOS the check runs `ps` twice.
    if (dispatchedProfile || session.pid === undefined || foreground.endsWith('sh')) return false;
    const { command = [] } = (await platform.foregroundProcess(session.pid)) ?? {};
    return isAgentCommand(command, this.deps.settings.profiles);
  }

  private setKind(kind: LimitedKind): void {
    const before = this.kind;
    this.kind = kind;
    if (kind !== before) this.emit('kind-changed', before);
  }
}
