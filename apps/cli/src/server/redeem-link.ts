import { hostname, userInfo } from 'node:os';
import { RoamError } from '@roam/protocol/errors';
import { readLinkArgument } from '../arguments/link.ts';
import type { Login } from '../storage/login-file.ts';
import { remoteServer } from './connect.ts';

export const NAME_OPTION = [
  '--name <name>',
  'with a share link, the name that others see (your user name by default)',
] as const;

const LINK = /^(https?:\/\/[^#?\s]+?)\/(pair|g\/\w+)#(\S+)$/;

/** Exchanges a pairing link or a share link for a token to the server that the link points to. */
export async function redeemLink(link: string, kinds: 'share' | 'any', guestName?: string) {
  const [, url = '', path, secret] = LINK.exec((await readLinkArgument(link)).trim()) ?? [];
  if (!secret || !URL.canParse(url) || (path === 'pair' && kinds === 'share')) {
    throw new RoamError(
      'bad-request',
      kinds === 'share' ? 'That is not a share link.' : 'That is neither a pairing link nor a share link.',
      `Give the whole link, in quotes, as ${kinds === 'any' ? '`roam pair` or ' : ''}\`roam share\` printed it.`,
    );
  }
  const { api } = remoteServer(url, undefined);
  if (path === 'pair') {
    const { token, device } = await api('POST /devices', { body: { code: secret, name: `Terminal on ${hostname()}` } });
    return { login: { url, token, deviceId: device.id } as Login, device };
  }
  const name = guestName ?? process.env.USER ?? userInfo().username;
  const { token, guest } = await api('POST /guests', { body: { secret, name } });
  return { login: { url, token, guest } as Login };
}
