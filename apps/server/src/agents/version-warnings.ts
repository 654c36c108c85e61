import type { Profile } from '@roam/agents/profile/schema';
import { SESSION_VARIABLE } from '@roam/home/home';
import type { SessionHost } from '../host/holders/host.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import type { Occupants } from './agent-registry.ts';
import type { Occupant } from './session-agent.ts';

/** Asking costs some agents seconds, so one answer serves the dispatches of this long. */
const VERSION_LIFETIME_MS = 10 * 60_000;

export const versionIn = (output = '') => /\d+\.\d+\.\d+[\w.-]*/.exec(output)?.[0];

function versionWarning({ name, tested_versions: tested = [] }: Profile, version: string | undefined): string[] {
  if (version === undefined || tested.includes(version)) return [];
  return [
    `${name} ${version} is untested; roam knows ${tested.join(', ')}. If its state looks wrong, see \`roam explain\`.`,
  ];
}

function hookWarning({ dispatched, observer: { evidence } }: Occupant): string[] {
  if (!dispatched?.hooks || evidence.latest.hook || !evidence.turn?.outcome) return [];
  const remedy =
    dispatched.hooks === 'gemini'
      ? `Run \`roam profiles install ${dispatched.name}\`, and respawn it.`
      : 'A setting, a variable or an argument of the agent may have turned them off.';
  return [`Its hooks are silent, so summaries are thin and a change of conversation goes unseen. ${remedy}`];
}

/** Says when roam may be misreading a dispatched agent. */
export function warnOfDoubts(sessions: Sessions, occupants: Occupants, host: SessionHost): void {
  const asked = new Map<string, { time: number; version: Promise<string | undefined> }>();
  const versions = new WeakMap<Occupant, { run: number; version?: string }>();

  function askVersion({ session: { id, record } }: Occupant, { command }: Profile) {
    const key = JSON.stringify([command, record.env.PATH]);
    const known = asked.get(key);
    if (known && Date.now() - known.time < VERSION_LIFETIME_MS) return known.version;
    // With the session's variable, a stop ends this too.
    const env = { ...record.env, [SESSION_VARIABLE]: id };
    const version = host
      .outputOf({ command: [...command, '--version'], cwd: record.cwd, env })
      .then(versionIn, () => void asked.delete(key));
    asked.set(key, { time: Date.now(), version });
    return version;
  }

  occupants.on('seen', async (occupant) => {
    const {
      dispatched,
      observer: { view },
    } = occupant;
    // Not while it starts, which the question would slow.
    if (!dispatched?.tested_versions?.length || !view || view.verdict.state === 'running') return;
    if (versions.get(occupant)?.run === view.run) return;
    versions.set(occupant, { run: view.run });
    versions.set(occupant, { run: view.run, version: await askVersion(occupant, dispatched) });
    occupants.announce(occupant);
  });

  sessions.extend({
    describe({ id }) {
      const occupant = occupants.get(id);
      if (!occupant?.dispatched) return undefined;
      return {
        warnings: [...versionWarning(occupant.dispatched, versions.get(occupant)?.version), ...hookWarning(occupant)],
      };
    },
  });
}
