import { expect } from '../../support/fixtures.ts';
import { test as base } from '../../support/laptop.ts';
import { look } from '../../support/looks.ts';
import { button, pairPage } from '../../support/page.ts';
import { choose, phone, tap } from '../../support/phone.ts';
import { input, items, notices, replyBox, row } from '../../support/web-dashboard.ts';

const test = base.extend({ phone });
const nightly = { tag: '@nightly' };

test(
  'a phone dispatches on a machine, groups by machine, and moves the agent',
  nightly,
  async ({ phone, roam, project, laptop }) => {
    await roam.addRepo(project.main.path);
    await pairPage(phone, roam);
    await phone.getByRole('button', { name: /^Machine:/ }).tap();
    await look(phone, 'machine-picker');
    await phone.getByRole('menuitemradio', { name: /^laptop/ }).tap();
    await input(phone).fill('Work over there');
    await tap(phone, 'Dispatch');
    await expect(row(phone, 'work-over-there')).toContainText('on laptop');
    await roam.session('work-over-there').reaches('completed');
    await look(phone, 'machines-list', { box: input(phone), stays: [button(phone, 'Dispatch')] });
    await tap(phone, 'Group by state');
    await phone.getByRole('menuitemradio', { name: 'By machine' }).tap();
    await expect(items(phone).first()).toHaveText(/^laptop/);

    await row(phone, 'work-over-there').tap();
    await choose(phone, 'Actions for', 'Move to…');
    await look(phone, 'move');
    await tap(phone, 'Move');
    await expect(notices(phone)).toContainText('has moved to local');
    await expect(phone.locator('.session-bar')).toContainText('local');
    expect(await laptop.sessions()).toEqual([]);
  },
);

test(
  "a phone sends a message to a closed laptop's agent, but no answer or key",
  nightly,
  async ({ phone, roam, fleet, laptop }) => {
    const agent = await laptop.scripted.dispatch({ name: 'asking', prompt: 'Ask [permission]' });
    await pairPage(phone, roam);
    await expect(row(phone, 'asking')).toContainText('May I?');
    await fleet.disconnect(laptop);
    await expect(phone.getByText('laptop is unreachable')).toBeVisible();
    await look(phone, 'unreachable-list');
    await choose(phone, 'Settings', 'Machines');
    await tap(phone, 'Make a join link');
    await expect(button(phone, 'Copy the command')).toBeVisible();
    await look(phone, 'machines-panel');
    await tap(phone, 'Close');

    await row(phone, 'asking').tap();
    await expect(button(phone, 'Approve')).toBeDisabled();
    await replyBox(phone).fill('Then run the tests');
    await tap(phone, 'Send');
    await expect(phone.getByRole('list', { name: 'Messages' })).toContainText('held');
    await look(phone, 'unreachable-conversation', { box: replyBox(phone) });
    await phone.getByRole('link', { name: 'Terminal' }).tap();
    await expect(button(phone, 'Enter')).toBeDisabled();
    await look(phone, 'unreachable-terminal');

    await fleet.reconnect(laptop);
    await tap(phone, 'Deny');
    await laptop.scripted.hears(agent, 'Then run the tests');
    await expect(phone.getByText('is unreachable')).toHaveCount(0);
  },
);
