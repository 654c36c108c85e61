import { waitFor } from './roam.ts';

/** A Playwright fixture: a coordinator with two members. One member waits for its tests, and the other has a dev server. */
export async function team({ roam, scripted }, use) {
  const lead = await scripted.ready({ name: 'checkout' });
  const [api, web] = [await scripted.member(lead, { name: 'api' }), await scripted.member(lead, { name: 'web' })];
  for (const member of [api, web]) await member.reaches('idle');
  const tests = String.raw`seq -f 'ok %.0f' 60; printf '<b>bold</b> \033[31mwarning\033[m\n' >&2; ${waitFor('go')}; echo later; sleep 600`;
  await roam.proc(
    `node -e "require('net').createServer().listen(0, '127.0.0.1')"`,
    { session: web.id, service: true, name: 'dev server' },
    scripted.apiOf(web),
  );
  await roam.proc(tests, { session: api.id, name: 'npm test' }, scripted.apiOf(api));
  await use({ lead, api, web });
}
