import { setTimeout as delay } from 'node:timers/promises';
import { isAgentCommand } from '@roam/agents/agent-command';
import { dialogAlone } from '@roam/agents/dialog-alone';
import { matches } from '@roam/agents/profile/schema';
import { platform } from '@roam/home/platform/current';
import { RoamError } from '@roam/protocol/errors';
import type { Dialog } from '@roam/protocol/schemas';
import type { LinkKind } from '@roam/protocol/sharing';
import type { ScreenText } from '@roam/protocol/terminal';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Occupant } from '../agents/session-agent.ts';
import { coversRows } from '../history/covered-rows.ts';
import type { Screen, ScreenLook } from '../history/jobs.ts';
import type { Floor } from '../history/journal.ts';
import type { Reply, SessionHost } from '../host/holders/host.ts';
import type { Settings } from '../platform/settings.ts';
import { noTerminal } from './conversation-link.ts';
import { hadEarlierTurns, isNamedAfter, mayShowOtherConversation } from './link-kind.ts';

/** An agent's program that has not taken over the terminal in this time is only printing, as with `--version`. */
const TAKE_OVER_MS = 2000;
const RECHECK_MS = 50;

export type LimitedKind = Exclude<LinkKind, 'history'>;

export interface LinkLimitsDeps {
  host: SessionHost;
  inbox: Inbox;
  settings: Settings;
}

/** Keeps what came before a link without history from its guests. */
export class LinkLimits {
  readonly floor: Floor;
  /** Called when the kind is first decided, and if it later changes from `terminal` to `conversation`. */
  onChange = (_before: LimitedKind | undefined) => {};

  /** Unknown for a new link, and for one that 0.1.0 stored, until `decide` has run. */
  private kind: LimitedKind | undefined;
  private hasReadLog = false;
  private name: { own: string; shown: string } | undefined;
  private readonly occupant: Occupant;
  private readonly deps: LinkLimitsDeps;

  constructor(floor: Floor, kind: LimitedKind | undefined, occupant: Occupant, deps: LinkLimitsDeps) {
    this.floor = floor;
    this.kind = kind;
    this.occupant = occupant;
    this.deps = deps;
  }

  get shows(): LimitedKind {
    return this.kind ?? 'conversation';
  }

  /** Brings `shows` up to date with the session's event log. */
  async decide(): Promise<void> {
    const { observer } = this.occupant;
    if (!this.hasReadLog || !observer.isCurrent) await observer.catchUp();
    this.hasReadLog = true;
    if (this.kind !== undefined) return this.review(observer.view?.screen);

    const { record } = this.occupant;
    const { past } = observer.reader;
    const messages = this.deps.inbox.list(this.occupant);
    const hadTurns = record && hadEarlierTurns(this.floor.time, past, record.conversation, messages);
    this.become(hadTurns || this.mayLeak(observer.view?.screen) ? 'conversation' : 'terminal');
  }

  /** Takes the terminal away for good, if an agent may have put an earlier conversation on it. */
  review(screen: ScreenText | undefined): void {
    if (this.kind === 'terminal' && this.mayLeak(screen)) this.become('conversation');
  }

  /** Throws unless the guests may see all output so far. Call it after reading output, and before sending that. */
  async confirmTerminal(): Promise<void> {
    const deadline = performance.now() + TAKE_OVER_MS;
    while (this.shows === 'terminal') {
      // The holder answers in order, so every event that came before the output has arrived by then.
      const screen = await this.occupant.session.holder?.request('look', {}).catch(() => undefined);
      await this.decide();
      this.review(screen);
      if (!screen || !(await this.isAgentStarting(screen))) break;
      if (screen.bracketedPaste) this.become('conversation');
      else if (performance.now() < deadline) await delay(RECHECK_MS);
      else break;
    }
    if (this.shows !== 'terminal') throw noTerminal();
  }

  /** A snapshot's payload, without the rows that a full-screen program covered when the link was made. */
  async withoutCoveredRows({ offset, cols, rows, payload }: Reply<'snapshot'>): Promise<Uint8Array> {
    const { floor, occupant, deps } = this;
    if (!coversRows(floor)) return payload;
    await occupant.session.flush();
    return deps.host.query(occupant.session.id, 'guestSnapshot', { floor, offset, cols, rows, payload });
  }

  async screen(look: ScreenLook): Promise<Screen> {
    const snapshot = await this.occupant.session.snapshot();
    await this.confirmTerminal();
    const { cols, rows } = snapshot;
    return this.deps.host.screen(await this.withoutCoveredRows(snapshot), { cols, rows }, look);
  }

  /** What guests see of the open dialog, whose text is read from the screen. */
  dialog(whole: Dialog): Dialog | null {
    const { observer, agent } = this.occupant;
    if (this.shows === 'terminal' && (agent || !coversRows(this.floor))) return whole;
    const { view, evidence } = observer;
    if (view?.verdict.dialog?.id !== whole.id) return null;
    return dialogAlone(view.verdict, view.profile, { isUnderWay: evidence.isInTurn, tool: evidence.turn?.tool });
  }

  /** What guests see the session called. A name that comes from an earlier prompt gives way to the agent's name. */
  get sessionName(): string {
    const { session, observer, dispatched } = this.occupant;
    if (!dispatched || this.shows === 'terminal') return session.name;
    if (this.name?.own !== session.name) {
      const sent = this.deps.inbox
        .list(this.occupant)
        .map(({ createdAt, text }) => ({ time: Date.parse(createdAt), text }));
      const isTelling = [...sent, ...observer.reader.past.prompts].some(
        ({ time, text }) => time <= this.floor.time && isNamedAfter(session.name, text),
      );
      this.name = { own: session.name, shown: isTelling ? dispatched.name : session.name };
    }
    return this.name.shown;
  }

  withShownName(error: RoamError): RoamError {
    const shown = (text: string) => text.replaceAll(this.occupant.session.name, () => this.sessionName);
    return new RoamError(error.code, shown(error.message), shown(error.remedy), error.details?.map(shown));
  }

  private mayLeak(screen: ScreenText | undefined): boolean {
    const { observer, agent } = this.occupant;
    const listsConversations = matches(agent?.state.screen_conversations, screen?.lines.join('\n') ?? '');
    return listsConversations || mayShowOtherConversation(observer.reader.past);
  }

  /** An agent that is started by hand may print a conversation before its first report, so its command is checked. */
  private async isAgentStarting({ foreground = '' }: ScreenText): Promise<boolean> {
    const { dispatched, session } = this.occupant;
    // A shell's echo is most of the output, and on macOS the check takes two runs of `ps`.
    if (dispatched || session.pid === undefined || foreground.endsWith('sh')) return false;
    return isAgentCommand(await platform.foregroundCommand(session.pid), this.deps.settings.profiles);
  }

  private become(kind: LimitedKind): void {
    const before = this.kind;
    this.kind = kind;
    if (kind !== before) this.onChange(before);
  }
}
