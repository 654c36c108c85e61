// Every route and every socket message, tried as every principal. A new one fails here until it has a row.

import { sockets } from '../../../packages/protocol/src/client-frames.ts';
import { bearer } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/machines.ts';
import { newSubscriber } from '../../support/web-push.ts';

/** A machine's token lets it dial its hub, and is no credential for anything else. */
const NO_CREDENTIAL = ['nobody', 'revoked device', 'revoked guest', 'machine'];
/** On each of its machines, a hub may do all that the owner may, and some more. */
const HUB = ['hub'];
const OWNER = [...HUB, 'owner'];
const DRIVE = ['drive', ...OWNER];
const APPROVE = ['approve', ...DRIVE];
const SUGGEST = ['suggest', ...APPROVE];
const VIEW = ['view', ...SUGGEST];
const andAgent = (others) => ['agent', ...others];
const EVERYONE = [...NO_CREDENTIAL, ...andAgent(VIEW)];

const NO_TICKET = { id: 'none', code: 'unknown-ticket' };
/** Only a hub gets as far as being told that this is no id of a move. */
const BAD_STEP = [HUB, { id: 'no-move!', code: 'bad-request' }];

/**
 * Each row says who may call the route, and then what is sent. `{id}` is the shared session, which is also the agent's
 * own. If the request would use up a real target, the row names a missing one instead. Its error `code` then shows
 * that the request was allowed as far as looking for the target.
 */
const ROUTES = {
  'GET /health': [EVERYONE],
  // Guesses at a short code are counted, and so many principals would use them up.
  'POST /devices': [EVERYONE, { body: { code: 'w'.repeat(26), name: 'x' }, code: 'bad-pairing-code' }],
  'POST /guests': [EVERYONE, { body: { secret: 'wrong', name: 'x' }, code: 'bad-link' }],
  'GET /openapi.json': [andAgent(VIEW)],
  'GET /server': [andAgent(OWNER)],
  'GET /metrics': [OWNER],
  'POST /prune': [OWNER, { body: { olderThan: '1w' } }],

  'POST /pairings': [OWNER],
  'POST /pairings/check': [OWNER, { body: { code: 'x' } }],
  'GET /devices': [OWNER],
  'POST /devices/check-in': [VIEW],
  'DELETE /devices/{id}': [OWNER, { id: 'none', code: 'unknown-device' }],
  'POST /sessions/{id}/shares': [OWNER, { body: {} }],
  'GET /sessions/{id}/share-preview': [OWNER],
  'GET /shares': [OWNER],
  'DELETE /shares/{id}': [OWNER, { id: 'none', code: 'unknown-share' }],
  'POST /sessions/{id}/proposals': [SUGGEST, { body: { text: 'An idea' } }],
  'GET /sessions/{id}/proposals': [SUGGEST],
  'POST /proposals/{id}/accept': [OWNER, { id: 'none', code: 'unknown-proposal' }],
  'POST /proposals/{id}/drop': [SUGGEST, { id: 'none', code: 'unknown-proposal' }],
  'GET /sessions/{id}/audit': [OWNER],
  'GET /notifications': [OWNER],
  'POST /notifications/test': [OWNER],
  'POST /push/key': [OWNER],
  'PUT /push': [OWNER, { body: newSubscriber('http://127.0.0.1:1').subscription }],
  'DELETE /push': [OWNER],

  'GET /machines': [OWNER],
  'POST /machines': [OWNER, { body: { name: 'box', address: 'nowhere' }, code: 'bad-request' }],
  'DELETE /machines/{name}': [OWNER, { code: 'unknown-machine' }],
  'POST /machines/{name}/drain': [OWNER, { body: {}, code: 'unknown-machine' }],
  'DELETE /machines/{name}/drain': [OWNER, { code: 'unknown-machine' }],
  'POST /join-tokens': [OWNER, { body: {} }],
  'POST /joins': [EVERYONE, { body: { secret: 'wrong', name: 'box', serverId: 'x', hubToken: 'x' }, code: 'bad-link' }],
  'GET /hub': [OWNER],
  'POST /hub': [OWNER, { body: { link: 'wrong' }, code: 'bad-request' }],
  'DELETE /hub': [OWNER, { code: 'not-found' }],
  // A proper body would make the owner's device a hub.
  'POST /hub/check-in': [OWNER, { body: {}, code: 'bad-request' }],
  'GET /hub/status': [HUB],
  'POST /sessions/{id}/move': [OWNER, { body: { to: 'none' }, code: 'unknown-machine' }],
  'DELETE /sessions/{id}/move': [OWNER, { code: 'not-found' }],
  'POST /hub/drained': [HUB, { body: { result: null } }],
  'POST /departures/{id}/plan': BAD_STEP,
  'POST /departures/{id}/hold': BAD_STEP,
  'POST /departures/{id}/renew': BAD_STEP,
  'POST /departures/{id}/pack': BAD_STEP,
  'GET /departures/{id}/package': BAD_STEP,
  'POST /departures/{id}/release': BAD_STEP,
  'POST /departures/{id}/end': BAD_STEP,
  'POST /arrivals/{id}/check': BAD_STEP,
  'POST /arrivals/{id}/package': BAD_STEP,
  'POST /arrivals/{id}/prepare': BAD_STEP,
  'POST /arrivals/{id}/start': BAD_STEP,
  'DELETE /arrivals/{id}': BAD_STEP,

  'GET /sessions': [andAgent(VIEW)],
  'GET /search': [andAgent(VIEW), { query: 'text=classified' }],
  'GET /sessions/{id}': [andAgent(VIEW)],
  'GET /sessions/{id}/work': [andAgent(VIEW)],
  'GET /sessions/{id}/screen': [andAgent(VIEW)],
  'GET /sessions/{id}/logs': [andAgent(VIEW)],
  'GET /sessions/{id}/lines': [andAgent(VIEW)],
  'GET /sessions/{id}/extent': [andAgent(VIEW)],
  'GET /sessions/{id}/rows': [andAgent(VIEW)],
  'GET /sessions/{id}/export': [andAgent(VIEW)],
  'GET /sessions/{id}/timeline': [andAgent(VIEW)],
  'GET /sessions/{id}/recording': [andAgent(VIEW)],
  'GET /sessions/{id}/conversation': [VIEW],
  'GET /sessions/{id}/conversation/changes': [VIEW, { query: 'cursor=0.0.0' }],
  'GET /sessions/{id}/conversation/stream': [VIEW],
  'GET /sessions/{id}/recap': [OWNER],
  'GET /sessions/{id}/explanation': [andAgent(OWNER)],
  'POST /sessions': [OWNER, { body: { command: ['true'] } }],
  'POST /sessions/{id}/shell': [OWNER, { body: { command: ['true'] } }],
  'PATCH /sessions/{id}': [OWNER, { body: { muted: true } }],
  'POST /order': [OWNER, { body: { ids: [] } }],
  'GET /sessions/{id}/password-prompt': [DRIVE],
  'POST /sessions/{id}/keys': [DRIVE, { body: { keys: ['C-c'] } }],
  'POST /sessions/{id}/answer': [APPROVE, { body: { dialog: 'none', choice: 'approve' }, code: 'no-dialog' }],
  'POST /sessions/{id}/interrupt': [andAgent(DRIVE)],
  'POST /sessions/{id}/messages': [andAgent(DRIVE), { body: { text: 'Hello' } }],
  'GET /sessions/{id}/messages': [andAgent(VIEW)],
  'GET /messages/{id}/receipts': [andAgent(VIEW), { id: 'none', code: 'unknown-message' }],
  'POST /messages/{id}/cancel': [andAgent(DRIVE), { id: 'none', code: 'unknown-message' }],
  'POST /messages/{id}/release': [OWNER, { id: 'none', code: 'unknown-message' }],

  'GET /profiles': [andAgent(OWNER)],
  'POST /profiles/{name}/install': [OWNER, { code: 'unknown-agent' }],
  'GET /offers': [OWNER],
  'POST /conversations/search': [OWNER, { body: {} }],
  'POST /uploads': [OWNER, { query: 'name=x', body: new Uint8Array(1) }],
  'POST /agents': [andAgent(OWNER), { body: { agent: 'none' }, code: 'unknown-agent' }],

  'POST /processes': [andAgent(OWNER), { body: { command: ['no-such-program'] }, code: 'missing-program' }],
  'GET /processes': [andAgent(OWNER)],
  'GET /processes/{id}': [andAgent(OWNER), { id: 'none', code: 'unknown-process' }],
  'GET /processes/{id}/output': [andAgent(OWNER), { id: 'none', code: 'unknown-process' }],
  'POST /processes/{id}/kill': [andAgent(OWNER), { id: 'none', code: 'unknown-process' }],
  'POST /tickets': [andAgent(OWNER), { body: { title: 'x', assignee: 'none' }, code: 'unknown-session' }],
  'GET /tickets': [andAgent(OWNER)],
  'GET /tickets/{id}': [andAgent(OWNER), NO_TICKET],
  'POST /tickets/{id}/assign': [andAgent(OWNER), { ...NO_TICKET, body: { assignee: 'x' } }],
  'POST /tickets/{id}/report': [andAgent(OWNER), { ...NO_TICKET, body: { evidence: 'x' } }],
  'POST /tickets/{id}/verify': [andAgent(OWNER), { ...NO_TICKET, body: {} }],
  'POST /tickets/{id}/reopen': [andAgent(OWNER), { ...NO_TICKET, body: {} }],
  'POST /sessions/{id}/asks': [andAgent(OWNER), { body: { text: 'May I?' } }],
  'GET /asks': [andAgent(OWNER)],
  'GET /asks/{id}': [andAgent(OWNER), { id: 'none', code: 'unknown-ask' }],
  'POST /asks/{id}/verdict': [OWNER, { id: 'none', body: { approve: true }, code: 'unknown-ask' }],

  'GET /repos': [andAgent(OWNER)],
  'POST /repos': [OWNER, { body: {}, code: 'bad-request' }],
  'DELETE /repos/{name}': [OWNER, { code: 'unknown-repo' }],
  'GET /worktrees': [OWNER],
  'POST /worktrees/prune': [OWNER, { body: {} }],
  'POST /worktrees/clear-merged': [OWNER],
  'GET /archive': [OWNER],
  'POST /archive/merged': [OWNER],
  'POST /sessions/{id}/archive': [OWNER, { code: 'session-alive' }],
  'POST /sessions/{id}/unarchive': [OWNER, { body: {} }],
  'GET /trash': [OWNER],
  'POST /trash/{name}/restore': [OWNER, { body: {}, code: 'unknown-trash' }],
  'DELETE /trash/{name}': [OWNER, { code: 'unknown-trash' }],
  'DELETE /trash': [OWNER],
  'GET /sessions/{id}/changes': [andAgent(OWNER), { code: 'no-worktree' }],
  'GET /sessions/{id}/diff': [andAgent(OWNER), { code: 'no-worktree' }],
  'GET /sessions/{id}/image': [OWNER, { query: 'path=a.png&version=new', code: 'no-worktree' }],
  'GET /sessions/{id}/turns': [andAgent(OWNER)],
  'POST /sessions/{id}/look': [OWNER, { code: 'no-worktree' }],
  'GET /sessions/{id}/rewind': [OWNER, { query: 'undo=true', code: 'not-found' }],
  'POST /sessions/{id}/rewind': [OWNER, { body: { undo: true }, code: 'not-found' }],
  'POST /sessions/{id}/fork': [OWNER, { body: { turn: 99 }, code: 'unknown-turn' }],
  'GET /sessions/{id}/unsaved': [OWNER],
  'POST /sessions/{id}/commit': [OWNER, { body: {}, code: 'no-worktree' }],
  'POST /sessions/{id}/push': [OWNER, { body: {}, code: 'no-worktree' }],
  'POST /sessions/{id}/pull-request': [OWNER, { body: {}, code: 'no-worktree' }],
  'POST /sessions/{id}/merge': [OWNER, { body: {}, code: 'no-worktree' }],
  'POST /sessions/{id}/fix': [OWNER, { body: {}, code: 'no-worktree' }],

  // These come last and in this order, because each one ends something that the earlier rows need.
  'POST /sessions/{id}/respawn': [andAgent(OWNER), { code: 'session-alive' }],
  'DELETE /sessions/{id}': [OWNER, { code: 'session-alive' }],
  'POST /sessions/{id}/stop': [andAgent(OWNER), { endsAgent: true }],
  'POST /server/stop': [OWNER, { body: {}, isLast: true }],
};

const PALETTE = { foreground: '#000000', background: '#ffffff' };

/** Each row says who may send the message, and has a function that tries it and returns whether it had its effect. */
const MESSAGES = {
  '/sessions/:id/attach input': [
    DRIVE,
    async ({ socket }) => {
      socket.send({ type: 'input', kind: 'key', seq: 1 }, '\x03');
      return !(await socket.frame('input-ack')).refused;
    },
  ],
  '/sessions/:id/attach input-check': [
    andAgent(VIEW),
    async ({ socket }) => {
      socket.send({ type: 'input-check', seq: 1, run: 1 });
      return (await socket.frame('input-checked')).typed === false;
    },
  ],
  '/sessions/:id/attach size': [
    DRIVE,
    async ({ socket, viewAfterwards }) => {
      const cols = (await viewAfterwards()).cols + 1;
      socket.send({ type: 'size', cols, rows: 30, take: true });
      return (await viewAfterwards()).cols === cols;
    },
  ],
  '/sessions/:id/attach give-back': [
    DRIVE,
    async ({ open, viewAfterwards }) => {
      const phone = await open({ kind: 'phone' });
      phone.send({ type: 'size', cols: 44, rows: 30, take: true });
      const borrowed = await viewAfterwards(phone);
      phone.send({ type: 'give-back' });
      return (await viewAfterwards(phone)).cols !== borrowed.cols;
    },
  ],
  '/sessions/:id/attach palette': [
    DRIVE,
    async ({ socket, viewAfterwards }) => {
      socket.send({ type: 'size', cols: 100, rows: 30, take: true });
      socket.send({ type: 'palette', palette: PALETTE });
      // The program is told only the colours of whoever owns the size.
      const { clientId } = await socket.frame('welcome');
      return (await viewAfterwards()).attached.find(({ id }) => id === clientId).ownsSize;
    },
  ],
  '/sessions/:id/attach repaint': [
    andAgent(VIEW),
    async ({ socket }) => {
      socket.send({ type: 'repaint' });
      return (await socket.frame('snapshot', { reason: 'repaint' })).cols > 0;
    },
  ],
  '/sessions/:id/attach ack': [
    andAgent(VIEW),
    async ({ socket, viewAfterwards }) => {
      socket.send({ type: 'ack', bytes: 1 });
      await viewAfterwards();
      return socket.all('error').length === 0;
    },
  ],
  '/events follow': [
    VIEW,
    async ({ socket, viewAfterwards, id, name, otherId, isOwner }) => {
      socket.send({ type: 'follow', conversations: [id, otherId], messages: [id, otherId] });
      const followed = (type) => [...new Set(socket.all(type).map((frame) => frame.id))];
      // A hub's pong does not wait for its machine.
      if (isOwner) await socket.frame('messages', { id: otherId });
      await viewAfterwards();
      expect(followed('messages'), name).toEqual(isOwner ? [id, otherId] : [id]);
      expect(followed('conversation-changed').includes(otherId), name).toBe(isOwner);
      return followed('conversation-changed').includes(id);
    },
  ],
  // Its effect is on notifications, so test/e2e/machines/notifications.spec.ts checks it. Only a hub is greeted like this.
  '/events hub': [
    HUB,
    async ({ socket, viewAfterwards }) => {
      socket.send({ type: 'hub', notifies: true, isWatched: true });
      await viewAfterwards();
      return socket.all('notified').length > 0;
    },
  ],
  '/events visit': [
    SUGGEST,
    async ({ socket, viewAfterwards, id, name, isOwner }) => {
      socket.send({ type: 'visit', session: id, typing: true });
      if (isOwner) await expect.poll(() => JSON.stringify(socket.frames)).toContain('"typing":true');
      await viewAfterwards();
      const shown = socket.all('session').flatMap(({ session }) => session.present);
      return shown.some((person) => person.name === name && person.typing);
    },
  ],
};

/** `scripted` may be that of a machine of `roam`. Its agent and its hub then call that machine, and all others call `roam`. */
async function setUp(roam, scripted) {
  const home = scripted.roam;
  const own = await scripted.ready({ name: 'agent' });
  const other = await home.start('other', 'echo classified; cat');
  await roam.shows('other', 'classified');
  const owner = await roam.device('owner');
  const { url } = await roam.api.post('/join-tokens', {});
  const join = { secret: url.split('#')[1], name: 'caller', serverId: 'caller', hubToken: 'none' };
  const principals = {
    nobody: bearer(roam, owner.url),
    'revoked device': await roam.device('lost'),
    'revoked guest': await roam.guest(own.id, 'gone', { role: 'drive' }),
    machine: bearer(roam, owner.url, (await owner.post('/joins', join)).token),
  };
  await roam.api.delete(`/devices/lost`);
  await roam.api.delete(`/shares/${principals['revoked guest'].share.id}`);
  for (const role of ['view', 'suggest', 'approve', 'drive'])
    principals[role] = await roam.guest(own.id, role, { role });
  const hub = await home.device('hub');
  await hub.post('/hub/check-in', { revokedDevices: [] });
  principals.agent = bearer(home, hub.url, scripted.as(own).env.ROAM_TOKEN);
  return { id: own.id, other, owner, folder: home.folder, principals: Object.entries({ ...principals, hub, owner }) };
}

/** Declares a test twice: for sessions on the server itself, and for sessions on one of its machines. */
function testHereAndThroughHub(title, run) {
  test(title, ({ roam, scripted }) => run(roam, scripted));
  test(`${title}, through a hub`, async ({ roam, fleet }) => run(roam, (await fleet.add('box', 'url')).scripted));
}

testHereAndThroughHub('every route, as every principal', async (roam, scripted) => {
  const { id, other, owner, folder, principals } = await setUp(roam, scripted);
  const { paths } = await owner.json('GET', '/openapi.json');
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace('/api/v1', '')}`),
  );
  expect(Object.keys(ROUTES).sort(), 'a row for each route').toEqual([...served, 'GET /openapi.json'].sort());

  let hasAgentEnded = false;
  for (const [route, [allowed, row = {}]] of Object.entries(ROUTES)) {
    const [method, template] = route.split(' ');
    for (const [name, principal] of principals) {
      if (row.isLast && name === 'hub') continue;
      const ask = async (target) => {
        const path = template.replace('{id}', target).replace('{name}', 'none');
        const response = await principal.request(method, `${path}?${row.query ?? ''}`, row.body);
        const text = await response.text();
        return { text, code: response.ok ? 'ok' : JSON.parse(text).error.code };
      };
      const hasCredential = !NO_CREDENTIAL.includes(name) && !(name === 'agent' && hasAgentEnded);
      const refusal = hasCredential ? 'refused' : 'unauthorized';
      if (template.startsWith('/sessions/') && !OWNER.includes(name)) {
        const foreign = await ask(other.id);
        expect(foreign.code, `${route} on another session, as ${name}`).toBe(refusal);
        if (name !== 'agent') expect(await ask('absent'), 'the same for one that is not there').toEqual(foreign);
      }

      const { code, text } = await ask(row.id ?? id);
      expect(code, `${route} as ${name}: ${text}`).toBe(allowed.includes(name) ? (row.code ?? 'ok') : refusal);
      if (OWNER.includes(name) || route === 'GET /openapi.json') continue;
      expect(text, `${route} as ${name}`).not.toContain(other.id);
      if (name !== 'agent') expect(text, `${route} as ${name}`).not.toMatch(new RegExp(`${folder}|"box`));
      hasAgentEnded ||= name === 'agent' && row.endsAgent;
    }
  }
});

/** The routes that a guest with the `drive` role can call, unless the link is a conversation link. */
const TERMINAL_ROUTES = [
  'GET /search',
  ...['screen', 'logs', 'lines', 'extent', 'rows', 'export', 'timeline', 'recording'].map(
    (name) => `GET /sessions/{id}/${name}`,
  ),
  'GET /sessions/{id}/password-prompt',
  'POST /sessions/{id}/keys',
];

testHereAndThroughHub('every route and socket, as the guest of a conversation link', async (roam, scripted) => {
  const agent = await scripted.dispatch({ prompt: 'An earlier turn' });
  await roam.session(agent.id).reaches('completed');
  const guest = await roam.guest(agent.id, 'Sam', { role: 'drive' });
  for (const [route, [allowed, row = {}]] of Object.entries(ROUTES)) {
    const [method, template] = route.split(' ');
    const path = template.replace('{id}', row.id ?? agent.id).replace('{name}', 'none');
    const response = await guest.request(method, `${path}?${row.query ?? ''}`, row.body);
    const code = response.ok ? 'ok' : (await response.json()).error.code;
    const may = allowed.includes('drive') && !TERMINAL_ROUTES.includes(route);
    expect(code, route).toBe(may ? (row.code ?? 'ok') : 'refused');
  }
  for (const path of Object.keys(sockets)) {
    const socket = await guest.socket(path.replace(':id', agent.id));
    await expect.poll(() => socket.frames[0]?.type, path).toBe(path === '/events' ? 'sessions' : 'error');
  }
});

testHereAndThroughHub('every socket message, as every principal', async (roam, scripted) => {
  const { id, other, owner, folder, principals } = await setUp(roam, scripted);
  const defined = Object.entries(sockets).flatMap(([path, types]) =>
    Object.keys(types).map((type) => `${path} ${type}`),
  );
  expect(Object.keys(MESSAGES).sort(), 'a row for each message').toEqual(defined.sort());

  for (const [message, [allowed, attempt]] of Object.entries(MESSAGES)) {
    const [path, type] = message.split(' ');
    for (const [name, principal] of principals) {
      const what = `${message} as ${name}`;
      const opened = [];
      const open = async (hello, target = id) => {
        opened.push(await principal.socket(path.replace(':id', target), { readOnly: name === 'agent', ...hello }));
        return opened.at(-1);
      };
      const isRefused = async (socket, code) => {
        socket.send(
          { type, kind: 'key', seq: 1, run: 1, cols: 80, rows: 24, bytes: 1, palette: PALETTE, session: id },
          'x',
        );
        await socket.closed;
        expect(socket.frames, what).toMatchObject([{ type: 'error', code }]);
      };
      if (NO_CREDENTIAL.includes(name)) {
        await isRefused(await open(), 'unauthorized');
        continue;
      }
      if (path !== '/events' && !OWNER.includes(name)) await isRefused(await open({}, other.id), 'refused');
      if (path !== '/events' && name === 'agent') await isRefused(await open({ readOnly: false }), 'refused');

      const socket = await open();
      await socket.frame(path === '/events' ? 'sessions' : 'snapshot');
      const viewAfterwards = async (through = socket) => {
        const pongs = through.all('pong').length;
        through.send({ type: 'ping' });
        await expect.poll(() => through.all('pong').length).toBeGreaterThan(pongs);
        // The holder answers in order, so it has done what came before this.
        await owner.json('GET', `/sessions/${id}/screen`);
        return owner.json('GET', `/sessions/${id}`);
      };
      const who = { name: principal.name, isOwner: OWNER.includes(name) };
      expect(await attempt({ socket, open, viewAfterwards, id, otherId: other.id, ...who }), what).toBe(
        allowed.includes(name),
      );

      const told = JSON.stringify(opened.map(({ frames }) => frames));
      if (!OWNER.includes(name)) expect(told, what).not.toContain(other.id);
      if (!OWNER.includes(name) && name !== 'agent') expect(told, what).not.toContain(folder);
      for (const one of opened) one.close();
    }
  }
});
