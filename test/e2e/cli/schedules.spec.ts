import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

test("a cron schedule on a remote server runs in the CLI's time zone, which is named", { tag: '@nightly' }, async ({
  roam,
  other,
  scripted: _,
}) => {
  await other.ok(['login', (await roam.api.post('/pairings')).url]);
  other.env.TZ = 'Asia/Tokyo';
  await other.ok(['run', '--name', 'daily', '--cron', '0 9 * * *', 'Check things']);
  expect((await roam.show('daily')).schedule.nextRunAt).toMatch(/T00:00:00/);
  expect(await other.ok(['show', 'daily'])).toContain('0 9 * * * (Asia/Tokyo)');
});
