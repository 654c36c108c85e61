import type { Upkeep } from '@roam/home/upkeep';
import { type ErrorBody, RoamError } from '@roam/protocol/errors';

/** Loads the part of the bundle that has SQLite and git. It has an error class of its own. */
export async function withUpkeep<Result>(use: (upkeep: Upkeep) => Promise<Result>): Promise<Result> {
  const { upkeep }: { upkeep: Upkeep } = await import(new URL('upkeep.js', import.meta.url).href);
  return use(upkeep).catch((error) => Promise.reject(error?.remedy ? RoamError.from(error as ErrorBody) : error));
}
