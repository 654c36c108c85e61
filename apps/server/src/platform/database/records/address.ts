import * as z from 'zod';

/** The address that the server last used, which the next start uses again. */
export const addressRecord = z.object({
  host: z.string().optional(),
  port: z.int().optional(),
  publicUrl: z.string().optional(),
  /** The server picked the port itself, so it may pick another if that port is taken. */
  anyPort: z.boolean().optional(),
});
export type AddressRecord = z.infer<typeof addressRecord>;
