import { createHash, timingSafeEqual } from 'node:crypto';

/** The server stores this hash in place of a token, a pairing code or a link's secret. */
export const hashSecret = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** Compares in constant time. Hashing first makes the lengths equal. */
export const isSameSecret = (given: string, expected: string) =>
  timingSafeEqual(Buffer.from(hashSecret(given)), Buffer.from(hashSecret(expected)));
