// The thread of late-check.ts.

import { parentPort, workerData } from 'node:worker_threads';
import { findDamage } from '../../platform/database/damage.ts';

parentPort?.postMessage(findDamage(workerData.path, workerData.migrations));
