// Decides whether an agent can leave this machine, before anything is stopped.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { resumeArgs } from '@roam/agents/command-line';
import { resolveProfile } from '@roam/agents/profiles';
import type { Wording } from '@roam/protocol/errors';
import type { MovePlan } from '@roam/protocol/move-steps';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import { remoteUrlOf } from '../../code/repos/by-remote.ts';
import { type Checkout, type CheckoutDeps, findCheckout } from '../../code/turns/checkouts.ts';
import { findUnsavedInNested } from '../../code/worktrees/nested.ts';
import type { SessionWorkdirs } from '../../code/worktrees/session-workdirs.ts';
import { findUncommitted } from '../../code/worktrees/uncommitted.ts';
import type { Worktree } from '../../code/worktrees/worktree.ts';
import type { Git } from '../../host/git/git.ts';
import { sessionArchivedError } from '../../sessions/errors.ts';
import type { Teams } from '../../teams/teams.ts';
import type { Tickets } from '../../teams/tickets.ts';
import { cannotMoveError } from '../errors.ts';

/** The samples are this many of the latest commits, and then ever fewer of the older ones. */
const DENSE_SAMPLES = 100;
const MAX_SAMPLED_DEPTH = 50_000;

export interface PlanDeps extends CheckoutDeps {
  agents: AgentRegistry;
  workdirs: SessionWorkdirs;
  teams: Teams;
  tickets: Tickets;
}

const startsWith = (words: string[], prefix: string[]) => prefix.every((word, index) => words[index] === word);

/** What the agent's command has after its profile's own words. It is undefined if the profile has changed too much. */
export function ownArguments({ session, record, dispatchedProfile }: SessionAgent): string[] | undefined {
  const { command } = session.record;
  const atDispatch = record?.definition && resolveProfile(record.profile, record.definition);
  const profile = [atDispatch, dispatchedProfile].find((other) => other && startsWith(command, other.command));
  if (!profile) return undefined;
  const rest = command.slice(profile.command.length);
  const { inline_args: inline = [] } = profile;
  return startsWith(rest, inline) ? rest.slice(inline.length) : rest;
}

function findTeamTie({ agents, teams, tickets }: PlanDeps, agent: SessionAgent): string | undefined {
  const { id } = agent.session;
  const coordinator = teams.coordinatorOf(agent);
  if (coordinator) return `It is a member of the team of "${coordinator.session.name}".`;
  if (agent.record?.isCoordinator || agents.all().some(({ record }) => record?.ancestors.includes(id)))
    return 'It coordinates a team.';
  const [ticket] = tickets.assignedTo(id);
  return ticket && `It has the open ticket ${ticket.id}.`;
}

async function checkAgent(deps: PlanDeps, agent: SessionAgent): Promise<void> {
  const { session, dispatchedProfile: profile } = agent;
  const refusal = (reason: string, remedy: Wording) => cannotMoveError(session.name, reason, remedy);
  if (session.isArchived) throw sessionArchivedError(session.name);
  if (!profile)
    throw refusal(
      'Only an agent that roam has dispatched can be resumed elsewhere.',
      'Start it anew on the other machine.',
    );
  const tie = findTeamTie(deps, agent);
  if (tie) throw refusal(`${tie} A team lives on one machine for now.`, 'Let it finish here.');
  if (!ownArguments(agent))
    throw refusal(
      `The command of the profile "${profile.name}" has changed since its dispatch.`,
      'Fork it, or change the command back.',
    );

  const conversation = await agent.conversationToResume();
  if (!resumeArgs(profile, conversation) || profile.conversation_files) return;
  if (!findAdapter(profile))
    throw refusal(
      `roam does not know where "${profile.name}" saves its conversations.`,
      `Name those files with \`conversation_files\` under [agents.${profile.name}] in config.toml, on both machines.`,
    );
  if (conversation.isStarted && !conversation.id)
    throw refusal(`"${profile.name}" has not said which conversation it is in.`, 'Send it a message, and try again.');
}

/** Returns the submodules and nested repositories with work that no checkpoint holds. */
async function listNestedWork(worktree: Worktree, git: Git): Promise<string[]> {
  const uncommitted = await findUncommitted(git);
  const own = { git, path: '', head: undefined, uncommitted, commits: [], tips: [], stashes: [] };
  const switched = uncommitted.files.filter(
    ({ path, status }) => status[1] !== ' ' && uncommitted.submodules.includes(path),
  );
  return [...new Set([...(await findUnsavedInNested(worktree, own)), ...switched].map(({ path }) => path))];
}

async function checkCheckout({ worktrees }: PlanDeps, { session }: SessionAgent, { git, worktree }: Checkout) {
  const refusal = (reason: string, remedy: string, details?: string[]) =>
    cannotMoveError(session.name, reason, remedy, details);
  if (!(await git.commitOf('HEAD'))) throw refusal('Its branch has no commit yet.', 'Make a first commit.');
  if (existsSync(join(await git.text(['rev-parse', '--absolute-git-dir']), 'sequencer')))
    throw refusal('A cherry-pick or revert of several commits is under way.', 'Finish or abort it first.');
  if (!worktree?.record.isOwn) return;
  const [other] = (await worktrees.usersOf(worktree)).filter((user) => user !== session);
  if (other) throw refusal(`The session "${other.name}" uses its worktree too.`, 'Remove that session first.');
  const nested = await listNestedWork(worktree, git);
  if (nested.length > 0)
    throw refusal(
      'These submodules or nested repositories have work that is not pushed:',
      'Commit and push it there, and stage a submodule whose commit has changed.',
      nested,
    );
}

/** Under another name, a branch that has been pushed would lose its pull request. A user's checkout keeps its own branch. */
export async function needsSameBranch({ git, worktree }: Checkout): Promise<boolean> {
  const branch = await git.branch();
  if (!branch || !worktree?.record.isOwn || branch === worktree.record.base) return false;
  const trackingRef = worktree.remote(git)?.trackingRef(branch);
  return worktree.record.pullRequest !== undefined || Boolean(trackingRef && (await git.commitOf(trackingRef)));
}

async function sampleHistory(git: Git): Promise<string[]> {
  const history = await git.lines(['rev-list', '--first-parent', `--max-count=${MAX_SAMPLED_DEPTH}`, 'HEAD', '--']);
  const samples: string[] = [];
  for (let depth = 0; depth < history.length; depth += Math.ceil((depth + 1) / DENSE_SAMPLES) ** 2)
    samples.push(history[depth] as string);
  return samples;
}

/** Throws unless the agent can move. */
export async function planDeparture(deps: PlanDeps, agent: SessionAgent): Promise<MovePlan> {
  const { session } = agent;
  await checkAgent(deps, agent);
  if (deps.workdirs.gitDirOf(session) === undefined)
    throw cannotMoveError(
      session.name,
      `Its folder, ${session.record.cwd}, is not in a git repository.`,
      'Start it anew on the other machine.',
    );
  await deps.workdirs.restoreIfDeleted(session);
  const checkout = await findCheckout(deps, agent);
  const { git, gitDir, worktree } = checkout;
  const remoteUrl = await remoteUrlOf(gitDir);
  if (!remoteUrl)
    throw cannotMoveError(
      session.name,
      'Its repository has no remote, from which the other machine could clone it.',
      'Add one with `git remote add`. The move pushes nothing to it.',
    );
  await checkCheckout(deps, agent, checkout);
  return {
    ...{ sessionId: session.id, name: session.name, agent: agent.record?.profile ?? '', remoteUrl },
    isRunning: session.isAlive,
    conversation: agent.conversationId,
    base: worktree?.record.base ?? null,
    branch: (await git.branch()) ?? null,
    needsSameBranch: await needsSameBranch(checkout),
    commits: await sampleHistory(git),
  };
}
