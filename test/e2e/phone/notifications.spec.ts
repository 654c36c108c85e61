// Push notifications, from turning them on to taking them down.

import { expect } from '../../support/fixtures.ts';
import { look } from '../../support/looks.ts';
import { button, pairPage } from '../../support/page.ts';
import { phone, tap } from '../../support/phone.ts';
import { pushService, subscribeThrough } from '../../support/push.ts';
import { test as base } from '../../support/scripted.ts';

const test = base.extend({ phone });
const nightly = { tag: '@nightly' };

/** Turns notifications on for the phone, whose Notifications dialog stays open. */
async function turnOn(phone, scripted) {
  const agent = await scripted.ready({ name: 'work' });
  const service = await pushService(scripted.roam);
  const worker = await subscribeThrough(service, phone);
  await pairPage(phone, scripted.roam);
  await tap(phone, 'Set up');
  await tap(phone, 'Turn on for this device');
  await expect(button(phone, 'Send a test')).toBeEnabled();
  return { agent, service, worker };
}

test('a notification that the push service refuses is reported', { tag: '@nightly' }, async ({ scripted, phone }) => {
  const { service } = await turnOn(phone, scripted);
  service.answers.push([403, 'BadJwtToken']);
  await tap(phone, 'Send a test');
  await expect(phone.getByRole('list', { name: 'Notification channels' })).toContainText(
    /this device.*403.*BadJwtToken/,
  );
  await tap(phone, 'Close');
  await expect(phone.getByText('A notification to this device failed.')).toBeVisible();
});

test('a push shows, a tap opens the question, and the answer clears it', { tag: '@nightly' }, async ({
  scripted,
  phone,
}) => {
  const { agent, service, worker } = await turnOn(phone, scripted);
  await tap(phone, 'Close');
  await agent.send('Ask [permission]');
  await service.hasTold('work needs input');
  await worker.deliver();
  await expect.poll(worker.shown).toEqual(['work needs input: May I?']);
  await worker.tap();
  await tap(phone, 'Approve');
  await service.hasTold('work needs input', 'work cleared');
  await agent.becomes({ state: 'completed', unseen: false });
});

test('the open app takes down a notification that was dealt with elsewhere', { tag: '@nightly' }, async ({
  scripted,
  phone,
}) => {
  const { agent, service, worker } = await turnOn(phone, scripted);
  await agent.send('Ask [question]');
  await service.hasTold('work needs input');
  await worker.deliver();
  expect(await worker.shown()).toEqual(['work needs input: May I?']);
  await agent.interrupt();
  await expect.poll(worker.shown).toEqual([]);
});

test('notifications are not read while one is being shown', { tag: '@nightly' }, async ({ roam, scripted, phone }) => {
  const { agent, service, worker } = await turnOn(phone, scripted);
  await agent.send('Ask [question]');
  await service.hasTold('work needs input');
  // Showing takes until the worker has heard from the page about a change of the sessions.
  await worker.inWorker(() => {
    const { showNotification, getNotifications } = ServiceWorkerRegistration.prototype;
    self.calls = [];
    self.registration.getNotifications = () => self.calls.push('read') && getNotifications.call(self.registration);
    self.registration.showNotification = async (...args) => {
      self.calls = ['showing'];
      await new Promise((resolve) => self.addEventListener('message', () => setTimeout(resolve)));
      await showNotification.apply(self.registration, args);
      self.calls.push('shown');
    };
  });
  const calls = () => worker.inWorker(() => self.calls.slice(0, 3));
  const delivered = worker.deliver();
  await expect.poll(calls).toContain('showing');
  await roam.start('other', 'sleep 999');
  await delivered;
  await expect.poll(calls).toEqual(['showing', 'shown', 'read']);
});

test('with the app closed, a second push takes a notification down', { tag: '@nightly' }, async ({
  scripted,
  phone,
}) => {
  const { agent, service, worker } = await turnOn(phone, scripted);
  await phone.goto('about:blank');
  await agent.send('Ask [question]');
  await service.hasTold('work needs input');
  await worker.deliver();
  await expect.poll(worker.shown).toEqual(['work needs input: May I?']);
  await agent.interrupt();
  await service.hasTold('work needs input', 'work cleared');
  await worker.deliver();
  await expect.poll(worker.shown).toEqual([]);
});

test(
  'a clearing stays for longer than the 3 s after which Firefox looks for it',
  nightly,
  async ({ scripted, phone }) => {
    const { worker } = await turnOn(phone, scripted);
    await phone.goto('about:blank');
    await worker.inWorker(() => {
      self.delays = [];
      self.setTimeout = (_, delayMs) => self.delays.push(delayMs);
    });
    await worker.deliver({ event: 'cleared', title: 'work', text: 'Over', tag: 'work', path: '/', time: '2030' });
    await expect.poll(() => worker.inWorker(() => self.delays)).toHaveLength(1);
    expect(await worker.inWorker(() => self.delays[0])).toBeGreaterThan(4000);
    expect(await worker.shown()).toEqual(['work: Over']);
  },
);

test(
  'where a tag replaces nothing, a push closes the notifications that it outdates',
  nightly,
  async ({ scripted, phone }) => {
    const { worker } = await turnOn(phone, scripted);
    await phone.goto('about:blank');
    await worker.inWorker(() => {
      // This imitates Safari.
      const { registration } = self;
      const show = registration.showNotification.bind(registration);
      registration.showNotification = (title, options) => show(title, { ...options, tag: crypto.randomUUID() });
    });
    const push = (tag: string, second: number, tags: string[]) => {
      const time = `2030-01-01T00:00:0${second}Z`;
      return worker.deliver({
        event: 'needs-input',
        title: tag,
        text: `${second}`,
        tag,
        path: '/',
        time,
        current: { tags, time },
      });
    };
    const expectShown = (...expected) => expect.poll(async () => (await worker.shown()).sort()).toEqual(expected);
    await push('a', 1, ['a']);
    await push('b', 2, ['a', 'b']);
    await push('a', 3, ['a', 'b']);
    await expectShown('a: 3', 'b: 2');
    await push('c', 5, ['a', 'c']);
    await expectShown('a: 3', 'c: 5');
    // This one was overtaken, so it could not know of "c".
    await push('a', 4, ['a']);
    await expectShown('a: 4', 'c: 5');
  },
);

test(
  'the open app takes down a notification that is out of date when it arrives',
  nightly,
  async ({ scripted, phone }) => {
    const { agent, service, worker } = await turnOn(phone, scripted);
    await agent.send('Ask [question]');
    await service.hasTold('work needs input');
    const [question] = service.notices();
    await agent.stop();
    await expect(phone.locator('.session-list')).toContainText('Stopped');
    await worker.deliver(question);
    await expect.poll(worker.shown).toEqual([]);
  },
);

for (const who of ['browser', 'push service']) {
  test(
    `a subscription that the ${who} has ended is renewed when the app opens`,
    nightly,
    async ({ roam, scripted, phone }) => {
      const { service, worker } = await turnOn(phone, scripted);
      if (who === 'browser') await worker.loseSubscription();
      else service.answers.push([410]);
      await roam.api.post('/notifications/test');
      await phone.reload();
      await expect(async () => {
        await roam.api.post('/notifications/test');
        expect(service.requests.at(-1).url).not.toBe(service.requests[0].url);
      }).toPass();
      expect(await roam.api.get('/notifications')).toMatchObject([{ isOn: true, failure: null }]);
    },
  );
}

test(
  'a lost subscription that cannot be renewed is shown, on other devices too',
  nightly,
  async ({ roam, scripted, phone, page }) => {
    const { service, worker } = await turnOn(phone, scripted);
    await worker.loseSubscription({ refusesAnother: true });
    await phone.reload();
    await expect(phone.getByText('Notifications to this device have stopped.')).toBeVisible();
    service.answers.push([410]);
    const [{ name }] = await roam.api.post('/notifications/test');
    await pairPage(page, roam);
    await expect(page.getByText(`Notifications to ${name} have stopped.`)).toBeVisible();

    await tap(phone, 'See why');
    await expect(phone.getByRole('list', { name: 'Notification channels' })).toContainText('ended its subscription');
    await look(phone, 'push-lost');
    await tap(phone, 'Turn off for this device');
    await expect.poll(() => roam.api.get('/notifications')).toEqual([]);
    await tap(phone, 'Close');
    await expect(phone.getByText('Notifications to this device have stopped.')).toBeHidden();
  },
);

test('a page that nobody has touched for minutes does not count as looking', { tag: '@nightly' }, async ({
  roam,
  scripted,
  page,
}) => {
  const agent = await scripted.ready({ name: 'work' });
  const service = await pushService(roam);
  await (await roam.device()).json('PUT', '/push', service.subscription);
  await page.goto(`${await pairPage(page, roam)}/s/work/conversation`);
  await expect(button(page, '1 here')).toBeVisible();
  await page.clock.setSystemTime(Date.now() + 4 * 60_000);
  await agent.ask('Finish');
  await service.hasTold('work completed');
  await page.mouse.move(400, 300);
  await agent.becomes({ unseen: false });
});

test("a session's menu mutes it", { tag: '@nightly' }, async ({ roam, scripted, page }) => {
  const agent = await scripted.ready({ name: 'work' });
  await pairPage(page, roam);
  await button(page, 'Actions for work').click();
  await page.getByRole('menuitem', { name: 'Mute' }).click();
  await agent.becomes({ muted: true });
});
