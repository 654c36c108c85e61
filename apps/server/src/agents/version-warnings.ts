import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import { SESSION_VARIABLE } from '@roam/home/home';
import { LRUCache } from 'lru-cache';
import type { Host } from '../host/host.ts';
import type { Clock } from '../platform/clock.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { AgentRegistry } from './agent-registry.ts';
import type { SessionAgent } from './session-agent.ts';

/** Some agent CLIs take seconds to print their version, so the answer is reused for this long. */
const VERSION_CACHE_MS = 10 * 60_000;

export const parseVersion = (output = '') => /\d+\.\d+\.\d+([\w.-]*\w)?/.exec(output)?.[0];

function untestedVersionWarning(
  { name, tested_versions: tested = [] }: Profile,
  version: string | undefined,
): string[] {
  if (version === undefined || tested.includes(version)) return [];
  return [`The cause may be that ${name} ${version} is untested; roam was tested with ${tested.join(', ')}.`];
}

const hasUnreadableScreen = ({ activity }: SessionAgent) => activity?.dialog?.needsKeys === true;

function silentHooksWarning(profile: Profile): string {
  const remedy = findAdapter(profile)?.extension
    ? `Run \`roam profiles install ${profile.name}\` on the server's machine, and then respawn the agent.`
    : 'One of its settings, environment variables or arguments may have turned hooks off.';
  return `The agent's hooks are not reporting to roam, so summaries have less detail and roam cannot tell when the agent switches conversations. ${remedy}`;
}

const UNREADABLE_SCREEN_WARNING = "roam cannot read the agent's screen. `roam explain` shows what it has found.";

/**
 * Warns when roam may be misreading a dispatched agent: its hooks do not run, or its screen cannot be read. The CLIs
 * change every week, so an untested version alone is no reason to warn. It is named only as a likely cause.
 */
export class VersionWarnings {
  /** By command and PATH. */
  private readonly cache: LRUCache<string, Promise<string | undefined>>;
  private readonly versions = new WeakMap<SessionAgent, { run: number; version?: string }>();
  private readonly host: Host;

  constructor({ agents, host, clock }: { agents: AgentRegistry; host: Host; clock: Clock }) {
    this.host = host;
    this.cache = new LRUCache({ max: 100, ttl: VERSION_CACHE_MS, ttlResolution: 0, perf: { now: () => clock.now() } });
    agents.on('observed', (agent) => void this.checkVersion(agent));
  }

  for(agent: SessionAgent): string[] {
    const profile = agent.dispatchedProfile;
    if (!profile) return [];
    const untested = untestedVersionWarning(profile, this.versions.get(agent)?.version);
    const problems = [
      ...(agent.hasSilentHooks ? [silentHooksWarning(profile)] : []),
      // Even a tested version has panels that roam does not read.
      ...(hasUnreadableScreen(agent) && untested.length > 0 ? [UNREADABLE_SCREEN_WARNING] : []),
    ];
    return problems.map((problem) => [problem, ...untested].join(' '));
  }

  /** Checks once for each run, and only when something looks wrong. */
  private async checkVersion(agent: SessionAgent): Promise<void> {
    const { dispatchedProfile: profile, session } = agent;
    const { run } = session.record;
    if (!profile?.tested_versions?.length || !(agent.hasSilentHooks || hasUnreadableScreen(agent))) return;
    if (this.versions.get(agent)?.run === run) return;
    this.versions.set(agent, { run });
    this.versions.set(agent, { run, version: await this.readVersion(session, profile) });
    session.markChanged();
  }

  private readVersion({ id, record }: ManagedSession, { command }: Profile): Promise<string | undefined> {
    const key = JSON.stringify([command, record.env.PATH]);
    const cached = this.cache.get(key);
    if (cached) return cached;
    // With the session's variable, stopping the session ends this command too.
    const env = { ...record.env, [SESSION_VARIABLE]: id };
    const version = this.host
      .runCommand({ command: [...command, '--version'], cwd: record.cwd, env })
      .then(parseVersion, () => void this.cache.delete(key));
    this.cache.set(key, version);
    return version;
  }
}
