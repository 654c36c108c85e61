import { hostname, userInfo } from 'node:os';
import type { Pairing } from '@roam/protocol/schemas';
import { renderUnicodeCompact } from 'uqr';

/** QR scanners need dark squares on a light background, whatever the terminal's own colours are. */
const QR_COLOURS = '\x1b[38;5;231;48;5;16m';

export function printPairing({ url, code, reachable }: Pairing): void {
  const qr = renderUnicodeCompact(url, { border: 2 }).split('\n');
  const lines = [
    'Open this link to pair a browser. It works once, within ten minutes.',
    '',
    `  ${url}`,
    '',
    ...qr.map((row) => `  ${process.stdout.isTTY ? `${QR_COLOURS}${row}\x1b[0m` : row}`),
    '',
    `Or open ${url.slice(0, url.indexOf('/pair#'))} and type the code ${code}.`,
    ...(reachable ? [] : remoteAccessAdvice(new URL(url).port)),
  ];
  process.stdout.write(`${lines.join('\n')}\n`);
}

function remoteAccessAdvice(port: string): string[] {
  return [
    '',
    'No other device can reach this address. To get one that can:',
    '',
    `  SSH tunnel  ssh -N -L ${port}:127.0.0.1:${port} ${process.env.USER ?? userInfo().username}@${hostname()}`,
    '              on the other computer, then open the link there',
    `  Tailscale   tailscale serve --bg ${port}`,
    '              roam restart --public-url https://MACHINE.TAILNET.ts.net',
    `  A domain    point an HTTPS proxy at 127.0.0.1:${port}`,
    '              roam restart --public-url https://roam.example.com',
  ];
}
