// The life of one installation of the Helm chart. Each test goes on from where the one before it ended.

import { readFileSync } from 'node:fs';
import { test } from '@playwright/test';
import { expect } from '../../support/expect.ts';
import { Cluster, NAMESPACE } from './cluster.ts';
import { HUB, Release, runIn, WORKERS } from './release.ts';

const [FIRST, SECOND, THIRD] = WORKERS;

let cluster: Cluster;
let release: Release;
const agents = [];

test.describe.configure({ mode: 'serial' });

test.beforeAll(async () => {
  cluster = new Cluster();
  await cluster.start();
  release = new Release(cluster);
  await release.createSecrets();
});

test.afterEach(() => expect(cluster.controlPlane.failures).toEqual([]));
test.afterAll(() => cluster.stop());

const podIds = async () => (await cluster.get('pods')).items.map(({ metadata }) => metadata.uid);
const claims = async () => (await cluster.get('pvc')).items.map(({ metadata }) => metadata.name);
const endHold = (worker: string, file: string) => cluster.ok(worker, 'touch', `/home/roam/${file}`);

async function agentsOn(worker: string) {
  const views = await Promise.all(agents.map((agent) => agent.show()));
  return agents.filter((_, index) => views[index].machine === worker);
}

/** Returns the first prompt of the conversation that the agent's process was started with, and its commits and files. */
function workOf(agent) {
  const conversation = 'head -n 1 ~/$(ps -o args= -p $PPID | grep -Eo "[0-9a-f-]{36}$").said';
  return runIn(agent, `${conversation}; git branch --show-current; git log --format=%h; git status -s; cat *.txt *.md`);
}

/** Checks that every agent answers, has the work that it had, and has exactly one process in all of the pods. */
async function expectNoWorkLost(workers: string[]) {
  for (const agent of agents) {
    expect(await workOf(agent.as(release.api)), agent.name).toBe(agent.work);
    expect(await cluster.ok(HUB, 'roam', 'conversation', agent.id)).toContain(`Task of ${agent.name}`);
  }
  const lists = await Promise.all([HUB, ...workers].map((pod) => cluster.ok(pod, 'ps', '-e', '-o', 'args=')));
  expect(lists.join('').match(/^\S*node \/opt\/agents\/scripted.mjs/gm)).toHaveLength(agents.length);
}

test('the namespace enforces the restricted Pod Security Standard', async () => {
  await expect.poll(() => cluster.kubectl('get', 'serviceaccounts')).toContain('default');
  await expect(cluster.kubectl('run', 'plain', '--image=any')).rejects.toThrow(/violates PodSecurity "restricted/);
});

test("the restricted standard allows Codex's seccomp profile, but not turning AppArmor off", async () => {
  const tryOut = async (value: string) => {
    const manifest = await release.helm('template', `--set-json=workers.${value}`);
    return cluster.controlPlane.run('kubectl', ['create', '-n', NAMESPACE, '--dry-run=server', '-f', '-'], manifest);
  };
  expect(await tryOut('seccompProfile={"type":"Localhost","localhostProfile":"codex.json"}')).toContain('roam-worker');
  await expect(tryOut('appArmorProfile={"type":"Unconfined"}')).rejects.toThrow('forbidden AppArmor profile');
});

test('the chart installs, a worker joins, and the notes say how to pair a browser', async () => {
  const notes = await release.helm('install', '--wait', '--timeout=3m');
  const [, pod, command] = /exec (\S+) -- (roam pair)/.exec(notes);
  const [link] = /https:\/\/roam\.example\.com\/\S+/.exec(await cluster.ok(pod, ...command.split(' ')));
  await release.pair(new URL(link));
  await release.hasWorkers(1);
});

test('one worker takes as much work as it has room for, and the rest queues', async () => {
  for (const name of ['ant', 'bee', 'cat', 'dog', 'eel', 'fox'])
    agents.push(await release.dispatch(name, `Task of ${name} [hold go]`));
  await expect.poll(() => release.census()).toEqual({ [`working on ${FIRST}`]: 2, 'waiting on auto': 4 });
});

test('`kubectl scale` adds workers, which take the queue', async () => {
  await release.scale(3);
  await release.hasWorkers(3);
  await expect
    .poll(() => release.census())
    .toEqual(Object.fromEntries(WORKERS.map((name) => [`working on ${name}`, 2])));

  for (const worker of WORKERS) await endHold(worker, 'go');
  for (const agent of agents) {
    const { name } = agent;
    await runIn(
      agent,
      `git commit --allow-empty -m ${name}; echo new by ${name} >new.txt; echo edit by ${name} >>README.md`,
    );
    agent.work = await workOf(agent);
    expect(agent.work).toMatch(
      new RegExp(`^"Task of ${name}.*\n.*${name}\n\\w+\n\\w+\n M README.md\n\\?\\? new.txt\nnew by ${name}`),
    );
  }
});

test("an agent has its key and git's settings, but no root, no service account and no join token", async () => {
  const [agent] = await agentsOn(FIRST);
  expect(await runIn(agent, 'id -u; echo $SCRIPTED_KEY; git log -1 --format=%an')).toBe(
    '1000\ndummy-key\nThe "pool" agent',
  );
  expect(await runIn(agent, 'cat ~/signed-in')).toMatch(/^dummy-key \d+$/);

  const search = ['grep', '-rlsF', '-D', 'skip', await release.joinToken(), '/etc', '/state', '/home', '/run', '/tmp'];
  expect((await cluster.exec(HUB, search)).stdout).toContain('/etc/roam/join/token');
  expect((await cluster.exec(FIRST, search)).stdout).toBe('');
  expect(await cluster.ok(FIRST, 'env')).not.toContain(await release.joinToken());

  const { spec, status } = await cluster.get('pod', FIRST);
  expect(JSON.stringify(spec.volumes)).not.toContain('serviceAccountToken');
  await expect(fetch(`http://${status.podIP}:7626`)).rejects.toMatchObject({ cause: { code: 'ECONNREFUSED' } });
});

test('`helm upgrade` keeps the number of workers, the join token and the pods', async () => {
  const before = [await release.joinToken(), await podIds()];
  await release.helm('upgrade', '--set=ingress.className=other');
  await release.hasWorkers(3);
  expect([await release.joinToken(), await podIds()]).toEqual(before);
});

test('scaling down moves every agent to the worker that is left, also those in the middle of a turn', async () => {
  const [[endless], [finishing]] = [await agentsOn(SECOND), await agentsOn(THIRD)];
  await endless.send('[hold never]');
  const lastTurn = await finishing.send('[hold finish]');
  await cluster.ok(THIRD, 'sh', '-c', 'echo mine >/repos/left-behind');

  await release.scale(1);
  await finishing.becomes({ machine: THIRD, state: 'working', move: { step: 'waiting' } });
  await endHold(THIRD, 'finish');
  await release.hasWorkers(1);

  for (const worker of [SECOND, THIRD])
    expect(readFileSync(cluster.kubelet.pod(worker).logOf('roam'), 'utf8')).toContain('preStop exited with 0');
  expect(await agentsOn(FIRST)).toEqual(agents);
  expect(await release.api.get('/sessions')).toHaveLength(agents.length);
  expect(await finishing.messages()).toContainEqual(
    expect.objectContaining({ id: lastTurn.id, reply: 'Held until finish.' }),
  );
  await expectNoWorkLost([FIRST]);
});

test('the liveness probe passes while the server is down, and fails only when the keeper does not answer', async () => {
  const pod = cluster.kubelet.pod(FIRST);
  const [spec] = pod.object.spec.containers;
  await cluster.ok(FIRST, 'roam', 'down');
  expect(await pod.passes(spec, spec.readinessProbe)).toBe(false);
  expect(await pod.passes(spec, spec.livenessProbe)).toBe(true);
  await cluster.ok(FIRST, 'roam', 'up');

  const keeper = (await cluster.ok(FIRST, 'pgrep', '--full', '^node .*roam serve --service')).trim();
  await cluster.ok(FIRST, 'kill', '-STOP', keeper);
  expect(await pod.passes(spec, { ...spec.livenessProbe, timeoutSeconds: 2 })).toBe(false);
  await cluster.ok(FIRST, 'kill', '-CONT', keeper);
  await release.hasWorkers(1);
});

test("the agents keep running while the hub's pod is replaced, and the browser stays paired", async () => {
  const pids = () => Promise.all(agents.map((agent) => runIn(agent, 'echo $PPID')));
  const before = await pids();
  await cluster.kubectl('delete', 'pod', HUB);
  await release.hasWorkers(1);
  expect(await pids()).toEqual(before);
});

test('a worker whose container is killed, as for lack of memory, resumes its agents', async () => {
  const { runs } = cluster.kubelet.pod(FIRST);
  await runs.get('roam').container.signal('SIGKILL');
  await expect.poll(() => runs.get('roam')).toMatchObject({ restartCount: 1, ready: true });
  await release.hasWorkers(1);
  await expectNoWorkLost([FIRST]);
});

test('a lone worker that is replaced lets a turn end, and resumes its agents from its volume', async () => {
  await agents[0].send('[run sleep 8; touch ~/turn-ended]');
  await cluster.kubectl('delete', 'pod', FIRST);
  await release.hasWorkers(1);
  expect(await cluster.ok(FIRST, 'ls', '/home/roam')).toContain('turn-ended');
  await expectNoWorkLost([FIRST]);
});

test('workers that return have their volumes, and take work again', async () => {
  await release.scale(3);
  await release.hasWorkers(3);
  expect(await cluster.ok(THIRD, 'cat', '/repos/left-behind')).toBe('mine\n');
  await expectNoWorkLost(WORKERS);

  const newcomers = [];
  for (const name of ['gnu', 'hen', 'owl'])
    newcomers.push(await release.dispatch(name, `Task of ${name} [hold again]`));
  const started = await Promise.all(newcomers.map((agent) => agent.reaches('working')));
  expect(started.map(({ machine }) => machine).sort()).toEqual(WORKERS);
  for (const agent of newcomers) await agent.remove({ force: true });
});

test('a change of settings replaces every pod, loses no work, and gives the agents the new keys', async () => {
  const before = await podIds();
  await cluster.kubectl('patch', 'secret', 'agent-keys', '--patch={"stringData":{"SCRIPTED_KEY":"new-key"}}');
  await release.helm('upgrade', '--set=config.idle_stop=2h', '--set=workers.config.max_working=3');
  await release.hasWorkers(3);
  expect((await podIds()).filter((id) => before.includes(id))).toEqual([]);
  const workers = (await release.api.get('/machines')).filter(({ kind }) => kind === 'joined');
  expect(workers.map(({ load }) => load.maxWorking)).toEqual([3, 3, 3]);
  await expectNoWorkLost(WORKERS);
  for (const agent of agents) expect(await runIn(agent, 'echo $SCRIPTED_KEY')).toBe('new-key');
});

test('uninstalling keeps the volumes, and a new install with its own token has all the work', async () => {
  await cluster.helm(['uninstall', 'roam']);
  await cluster.settlesOn();
  expect(await claims()).toEqual([HUB, ...WORKERS].map((pod) => `data-${pod}`));

  await cluster.kubectl('create', 'secret', 'generic', 'own', '--from-literal=token=a-token-of-my-own-choosing');
  await release.helm('install', '--set=joinToken.existingSecret=own', '--set=workers.replicas=3');
  await release.reconnect();
  await release.hasWorkers(3);
  await expectNoWorkLost(WORKERS);
});
