// Where the server listens, and the URL that it gives out.

import { expect, test } from '../../support/fixtures.ts';
import { occupyPort } from '../../support/network.ts';

test('a port that is in use is named, and the sessions are still there on another port', async ({ roam }) => {
  const session = await roam.start('patient', ['cat']);
  await roam.ok(['down']);
  const { port } = await occupyPort(roam);
  for (const command of ['up', 'serve'])
    expect(await roam.refused([command, '--port', `${port}`])).toContain(`Port ${port} on 127.0.0.1 is in use`);
  expect(await roam.refused(['ls'], { env: { ROAM_PORT: 'http' } })).toContain('ROAM_PORT');
  expect(await roam.show('patient')).toEqual(session);
});

test('a restart that cannot listen goes back to the old address', { tag: '@nightly' }, async ({ roam }) => {
  const { url } = await roam.json(['up']);
  const { port } = await occupyPort(roam);
  expect(await roam.refused(['restart', '--port', `${port}`])).toContain('back at its old address');
  roam.write('state/config.toml', `port = ${port}`);
  expect(await roam.refused(['restart'], { env: { ROAM_PORT: undefined } })).toContain('back at its old address');
  expect(await roam.json(['status'])).toMatchObject({ url });
});

test('the public URL comes from a flag, or else a variable, or else config.toml, or else the last start', {
  tag: '@nightly',
}, async ({ roam }) => {
  roam.write('state/config.toml', '\ufeff# As saved on Windows\r\npublic_url = "https://file.test/"\r\n');
  const env = { ROAM_PUBLIC_URL: 'https://variable.test' };
  expect((await roam.json(['up', '--public-url', 'https://flag.test'], { env })).url).toBe('https://flag.test');
  expect(await roam.refused(['up', '--public-url', 'https://other.test'])).toContain('roam restart');
  expect((await roam.json(['restart'], { env })).url).toBe('https://variable.test');
  expect((await roam.json(['restart'])).url).toBe('https://file.test');

  roam.write('state/config.toml', '');
  const { url, port } = await roam.json(['restart']);
  expect(url).toBe(`http://127.0.0.1:${port}`);
  await roam.ok(['restart', '--public-url', 'https://kept.test']);
  await roam.killServer();
  expect(await roam.json(['up'], { env: { ROAM_PORT: undefined } })).toMatchObject({ url: 'https://kept.test', port });
});
