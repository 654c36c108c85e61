// A browser's half of Web Push.

import { createDecipheriv, createECDH, hkdfSync, randomBytes } from 'node:crypto';

/** Written from RFC 8291, with nothing of the library that the server uses. */
export function newSubscriber(serviceUrl: string) {
  const own = createECDH('prime256v1');
  const auth = randomBytes(16);
  const keys = { p256dh: own.generateKeys('base64url'), auth: auth.toString('base64url') };
  const derive = (secret, salt, info, length) => Buffer.from(hkdfSync('sha256', secret, salt, info, length));

  function decrypt(body: Buffer) {
    const salt = body.subarray(0, 16);
    const sender = body.subarray(21, 21 + body[20]);
    const sealed = body.subarray(21 + body[20]);
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), own.getPublicKey(), sender]);
    const material = derive(own.computeSecret(sender), auth, info, 32);
    const decipher = createDecipheriv(
      'aes-128-gcm',
      derive(material, salt, 'Content-Encoding: aes128gcm\0', 16),
      derive(material, salt, 'Content-Encoding: nonce\0', 12),
    ).setAuthTag(sealed.subarray(-16));
    const padded = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()]);
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
  }
  return { subscription: { endpoint: `${serviceUrl}/${randomBytes(8).toString('hex')}`, keys }, decrypt };
}

/** Decrypts the requests that the push service accepted. */
export const acceptedNotifications = (requests, decrypt) =>
  requests.filter(({ status }) => status === 201).map(({ body }) => decrypt(Buffer.from(body)));

export const titleOf = ({ event, title }) => (event === 'cleared' ? `${title} cleared` : title);
