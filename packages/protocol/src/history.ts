// What can be asked of a session's history, and what comes back.

import * as z from 'zod';
import { MAX_PAGE_ROWS, MAX_SEARCH_LENGTH } from './limits.ts';
import { flag, sizeSchema } from './schemas.ts';

const count = z.coerce.number<number>().int().nonnegative();
const time = z.number().describe('Milliseconds since 1970');
const dropped = z.int().describe('How many of the first bytes of output were dropped at the size cap');

export const linesQuery = z.object({
  lines: count.optional().describe('Only the last so many'),
  from: count.optional().describe('Only from the row with this number on'),
  until: count.optional().describe('As it was at this offset'),
  screen: flag.describe('False leaves the screen out'),
  follow: flag.describe('Go on until the program ends'),
  ansi: flag,
});

export const linesSchema = z.object({ text: z.string(), next: z.int().describe('The `from` that goes on from here') });

const colour = z.union([z.int(), z.string()]).optional().describe('An index, or #rrggbb');

const spanSchema = z.object({
  text: z.string(),
  foreground: colour,
  background: colour,
  styles: z
    .array(z.enum(['bold', 'dim', 'italic', 'underline', 'overline', 'strike', 'inverse', 'hidden', 'wide']))
    .optional()
    .describe('A `wide` span is one character, two cells wide'),
  link: z.string().optional(),
});

export const rowsQuery = z.object({
  from: count.default(0),
  count: count.max(MAX_PAGE_ROWS).default(MAX_PAGE_ROWS),
});

const rowSchema = z.object({
  number: z.int(),
  spans: z.array(spanSchema),
  wrapped: z.boolean().describe('It continues the row before it'),
  opens: z.enum(['chapter', 'run']).optional().describe('It is the first since an `ESC[3J`, or a respawn'),
});

export const rowsSchema = z.object({ rows: z.array(rowSchema).describe('A number that is left out was lost') });

export const extentQuery = z.object({
  until: count.optional().describe('As it was at this offset'),
  since: count.optional().describe('An earlier offset to compare with'),
});

export const extentSchema = z.object({
  first: z.int().describe('The number of the oldest row that is kept'),
  screen: z.int().describe("The number of the screen's top row"),
  end: z.int().describe('One past the last row in use'),
  changed: z.int().optional().describe('The first row that is new or different since `since`'),
  dropped,
});

export const searchQuery = z.object({
  text: z
    .string()
    .min(1, 'must not be empty')
    .max(MAX_SEARCH_LENGTH, `must be at most ${MAX_SEARCH_LENGTH} characters`)
    .regex(/^[^\x00-\x1f]*$/, 'must be one line, with no tab or other control character')
    .describe('Found as it is written, in upper or lower case'),
  session: z.string().optional().describe('Only this session'),
  order: z.enum(['oldest', 'newest']).default('oldest').describe('Which come first'),
  after: count.optional().describe('Only in rows after this one'),
  before: count.optional().describe('Only in rows before this one'),
  limit: count.optional().describe('At most so many matches in each session'),
});

const whose = { sessionId: z.string(), sessionName: z.string() };

export const findingSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('match'),
    ...whose,
    row: z.int().describe('The row in which the match starts'),
    text: z.string().describe('Its line, or the part around it of a long one'),
    url: z.string(),
  }),
  z.object({ type: z.literal('dropped'), ...whose, dropped }),
]);

const momentSchema = z.object({ time, type: z.enum(['start', 'input', 'exit']), code: z.int().optional() });

export const timelineSchema = z.object({
  parts: z.array(z.object({ offset: z.int(), time })).describe('The parts of the recording, each of which plays alone'),
  activity: z.array(z.object({ start: time, end: time })).describe('When there was output'),
  moments: z.array(momentSchema).describe('Starts, exits, and when someone began to type'),
  dropped,
});

export const recordingQuery = z.object({ offset: count.default(0).describe('Any offset within the part') });

export const recordingSchema = z.object({
  frames: z.array(
    z.object({ time, text: z.string(), size: sizeSchema.optional().describe('Reset to this size before drawing') }),
  ),
  next: z.int().optional().describe('The offset of the part after this one'),
});

export type LinesQuery = z.output<typeof linesQuery>;
export type Lines = z.output<typeof linesSchema>;
export type Span = z.output<typeof spanSchema>;
export type RowsQuery = z.output<typeof rowsQuery>;
export type HistoryRow = z.output<typeof rowSchema>;
export type ExtentQuery = z.output<typeof extentQuery>;
export type Extent = z.output<typeof extentSchema>;
export type SearchQuery = z.output<typeof searchQuery>;
export type Finding = z.output<typeof findingSchema>;
export type Match = Extract<Finding, { type: 'match' }>;
export type Timeline = z.output<typeof timelineSchema>;
export type Moment = z.output<typeof momentSchema>;
export type Recording = z.output<typeof recordingSchema>;
