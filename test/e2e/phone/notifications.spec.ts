// Push notifications, from turning them on to taking them down.

import { expect } from '../../support/fixtures.ts';
import { button, pairPage } from '../../support/page.ts';
import { phone, tap } from '../../support/phone.ts';
import { pushService, subscribeThrough } from '../../support/push.ts';
import { test as base } from '../../support/scripted.ts';

const test = base.extend({ phone });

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
