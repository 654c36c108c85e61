// Answers the operations whose scope is `all`, by asking every machine and merging the results.

import type { ArchivePage } from '@roam/protocol/archive-operations';
import { errorMessage } from '@roam/protocol/errors';
import type { SearchResult } from '@roam/protocol/history';
import type { MissingMachine } from '@roam/protocol/machines';
import type { OperationName } from '@roam/protocol/operations';
import type { Session } from '@roam/protocol/schemas';
import { asksAboutWork, asksForArchived, matchesFilter, splitMachineFilter } from '@roam/protocol/session-text';
import type { Machines } from '../machines/machines.ts';
import type { RemoteMachine } from '../machines/remote-machine.ts';
import type { Clock } from '../platform/clock.ts';
import { type ForwardDeps, forward } from './forward.ts';
import type { HubDirectory } from './hub-directory.ts';
import type { Fields, HubRequest } from './hub-request.ts';
import { interleave } from './interleave.ts';
import type { MachineWatch } from './machine-watch.ts';

export interface MergeDeps extends ForwardDeps {
  machines: Machines;
  hubDirectory: HubDirectory;
  machineWatch: MachineWatch;
  clock: Clock;
}

const NO_ANSWER = 'It did not answer in time.';

/** A machine whose version lacks the whole operation has no part in the result. */
const machinesFor = ({ machines }: MergeDeps, name: OperationName) =>
  machines.all().filter((machine) => machine.has(name));

/** Resolves with the machines' answers. It waits for a machine only while that answers pings, and reports the others. */
export async function askEach<Answer>(
  deps: MergeDeps,
  request: HubRequest,
  machines: RemoteMachine[],
  changes?: Partial<HubRequest>,
): Promise<Answer[]> {
  const missing: MissingMachine[] = [];
  const isChange = !request.name.startsWith('GET ');
  const asking = machines.map(async (machine) => {
    try {
      if (!machine.isResponsive) throw new Error(machine.problem ?? NO_ANSWER);
      const answer = await machine.whileResponsive(forward(deps, machine, request, changes));
      if (answer === undefined) throw new Error(isChange ? `${NO_ANSWER} It may still do its part.` : NO_ANSWER);
      return [answer as Answer];
    } catch (error) {
      missing.push({ machine: machine.name, reason: errorMessage(error) });
      return [];
    }
  });
  const answers = (await Promise.all(asking)).flat();
  request.reportMissing(missing);
  return answers;
}

async function askAll<Answer>(
  deps: MergeDeps,
  request: HubRequest,
  machines = machinesFor(deps, request.name),
  changes?: Partial<HubRequest>,
): Promise<Answer[]> {
  const [here, others] = await Promise.all([request.answerHere(), askEach<Answer>(deps, request, machines, changes)]);
  return [here as Answer, ...others];
}

const timeOf = (item: Fields) => `${item.createdAt ?? item.startedAt ?? ''}`;
export const oldestFirst = <Item extends Fields>(items: Item[]) =>
  items.sort((a, b) => Number(timeOf(a) > timeOf(b)) - Number(timeOf(a) < timeOf(b)));

/** A machine knows itself only as `local`, so `m:` is applied here. */
function askFiltered<Answer>(deps: MergeDeps, request: HubRequest): Promise<Answer[]> {
  const { names, rest } = splitMachineFilter(`${request.query.filter ?? ''}`);
  const wanted = machinesFor(deps, asksForArchived(rest) ? 'GET /archive' : request.name).filter((machine) =>
    names.every((name) => name === machine.name),
  );
  return askAll(deps, request, wanted, { query: { ...request.query, filter: rest } });
}

/** The list comes from what the machines have reported, so that it never waits for one. Two filters need more than that. */
async function listSessions(deps: MergeDeps, request: HubRequest): Promise<Session[]> {
  const filter = `${request.query.filter ?? ''}`;
  if (asksForArchived(filter) || asksAboutWork(filter))
    return oldestFirst((await askFiltered<Session[]>(deps, request)).flat());
  deps.machineWatch.glance();
  const here = (await request.answerHere()) as Session[];
  const others = deps.hubDirectory.all().filter((view) => matchesFilter(view, filter));
  return others.length > 0 ? oldestFirst([...here, ...others]) : here;
}

/** A place in the archive is a time and an id, and so means the same on every machine. */
async function readArchive(deps: MergeDeps, request: HubRequest): Promise<ArchivePage> {
  const pages = await askFiltered<ArchivePage>(deps, request);
  const placeOf = ({ archivedAt, id }: Session) => `${archivedAt}_${id}`;
  const all = pages.flatMap(({ sessions }) => sessions).sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
  const sessions = all.slice(0, request.query.limit as number);
  const last = sessions.at(-1);
  const hasMore = all.length > sessions.length || pages.some(({ next }) => next !== null);
  return { sessions, next: last && hasMore ? placeOf(last) : null };
}

async function search(deps: MergeDeps, request: HubRequest): Promise<AsyncIterable<SearchResult>> {
  async function* searchOn(machine: RemoteMachine): AsyncGenerator<SearchResult> {
    try {
      if (!machine.isResponsive) throw new Error(machine.problem ?? NO_ANSWER);
      const results = (await machine.whileResponsive(forward(deps, machine, request))) as
        | AsyncGenerator<SearchResult>
        | undefined;
      for (;;) {
        const next = results && (await machine.whileResponsive(results.next()));
        if (!next) throw new Error(NO_ANSWER);
        if (next.done) return;
        yield next.value;
      }
    } catch (error) {
      yield { type: 'missing', machine: machine.name, reason: errorMessage(error) };
    }
  }
  const here = (await request.answerHere()) as AsyncIterable<SearchResult>;
  return interleave([here, ...deps.machines.all().map(searchOn)], deps.clock);
}

const SPECIAL: Partial<Record<OperationName, (deps: MergeDeps, request: HubRequest) => Promise<unknown>>> = {
  'GET /sessions': listSessions,
  'GET /archive': readArchive,
  'GET /search': search,
};

/** By default an answer is a list, or an object of lists, and the lists are joined. */
export async function merge(deps: MergeDeps, request: HubRequest): Promise<unknown> {
  const special = SPECIAL[request.name];
  if (special) return special(deps, request);
  const answers = await askAll<Fields[] | Record<string, Fields[]>>(deps, request);
  const [first = []] = answers;
  if (Array.isArray(first)) return oldestFirst(answers.flat() as Fields[]);
  const joined = (key: string) => answers.flatMap((answer) => (answer as Record<string, Fields[]>)[key] ?? []);
  return Object.fromEntries(Object.keys(first).map((key) => [key, joined(key)]));
}
