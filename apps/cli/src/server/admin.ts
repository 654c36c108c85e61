import type { AdminTasks } from '@roam/home/admin';
import { type ErrorBody, RoamError } from '@roam/protocol/errors';

/**
 * Loads the bundle built from `apps/admin`, which includes SQLite and git, and calls `use` with it. That bundle has its
 * own copy of `RoamError`, so its errors are converted to this bundle's class.
 */
export async function withAdmin<Result>(use: (tasks: AdminTasks) => Promise<Result>): Promise<Result> {
  const { adminTasks }: { adminTasks: AdminTasks } = await import(new URL('admin.mjs', import.meta.url).href);
  return use(adminTasks).catch((error) => {
    throw error?.remedy ? RoamError.from(error as ErrorBody) : error;
  });
}
