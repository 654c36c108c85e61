// The stored form of share links.

import { shareSchema } from '@roam/protocol/sharing';
import * as z from 'zod';

export const shareRecord = shareSchema.omit({ sessionName: true, history: true, shows: true }).extend({
  secretHash: z.string(),
  /** The history cutoff of a link without history. Its guests see nothing from before this point. */
  floor: z
    .object({
      offset: z.int(),
      time: z.number(),
      cols: z.int(),
      rows: z.int(),
      firstRow: z.int(),
      snapshot: z.string(),
    })
    .optional(),
  /** What a link without history shows. 0.1.0 did not store this, so it is then worked out from the event log. */
  shows: z.enum(['terminal', 'conversation']).optional(),
  /** The id of the paired device that made the link. */
  madeBy: z.string().optional(),
});
export type ShareRecord = z.infer<typeof shareRecord>;
