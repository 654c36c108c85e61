// The entry point for the commands that work on a home directly, without a server: backup, restore, doctor and others.

import type { AdminTasks } from '@roam/home/admin';
import { backUp } from './backup.ts';
import { doctor } from './doctor/doctor.ts';
import { checkReady } from './doctor/installation.ts';
import { restore } from './restore.ts';
import { stopPrograms } from './stop-programs.ts';
import { withTemporary } from './temporary.ts';

export const adminTasks: AdminTasks = { backUp, checkReady, doctor, restore, stopPrograms, withTemporary };
