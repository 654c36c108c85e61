// API schemas for queries on a session's history, and for their results.

import * as z from 'zod';
import { parseDuration } from './duration.ts';
import { errorMessage } from './errors.ts';
import { MAX_PAGE_ROWS, MAX_SEARCH_LENGTH } from './limits.ts';
import { errorSchema, queryFlag, sizeSchema, timestamp } from './schemas.ts';
import { MAX_CONTEXT_LINES, SEARCH_SOURCES, searchPattern } from './search-pattern.ts';

const count = z.coerce.number<number>().int().nonnegative();
const time = z.number().describe('Milliseconds since 1970');
const dropped = z.int().describe('How many bytes of the oldest output were dropped because of the history size limit');

const alternate = queryFlag.describe(
  'While a full-screen program runs, number the rows of its screen too, after all other rows, as a search does',
);

export const linesQuery = z.object({
  lines: count.optional().describe('Return only this many lines, from the end'),
  from: count.optional().describe('Start at the row with this number'),
  before: count.optional().describe('Stop before the row with this number'),
  until: count.optional().describe('Read history as it was at this output offset'),
  screen: queryFlag.describe('Set to false to leave out the screen'),
  follow: queryFlag.describe('Keep streaming until the program ends'),
  ansi: queryFlag,
  alternate,
});

export const linesSchema = z.object({
  text: z.string(),
  next: z.int().describe('Pass this as `from` to continue after this chunk'),
});

const colour = z.union([z.int(), z.string()]).optional().describe('A palette index, or #rrggbb');

export const spanSchema = z.object({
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
  alternate,
});

const rowSchema = z.object({
  number: z.int(),
  spans: z.array(spanSchema),
  wrapped: z.boolean().describe('This row continues the previous row'),
  opens: z
    .enum(['chapter', 'run'])
    .optional()
    .describe(
      'Set on the first row after the scrollback was cleared by `ESC[3J` (`chapter`), or after a respawn (`run`)',
    ),
});

export const rowsSchema = z.object({
  rows: z.array(rowSchema).describe('If a row number is missing, that row was lost'),
});

export const extentQuery = z.object({
  until: count.optional().describe('Read history as it was at this output offset'),
  since: count.optional().describe('An earlier offset to compare with'),
  alternate,
});

export const extentSchema = z.object({
  first: z.int().describe('The number of the oldest stored row'),
  screen: z.int().describe("The number of the screen's top row"),
  alternate: z.int().optional().describe("The number of the top row of a full-screen program's screen, if asked for"),
  end: z.int().describe('One past the last row in use'),
  changed: z.int().optional().describe('The first row that is new or different since `since`'),
  dropped,
});

const searchSource = z.enum(SEARCH_SOURCES);

export const searchQuery = z
  .object({
    text: z
      .string()
      .min(1, 'must not be empty')
      .max(MAX_SEARCH_LENGTH, `must be at most ${MAX_SEARCH_LENGTH} characters`)
      .regex(/^[^\x00-\x1f]*$/, 'must be one line, with no tab or other control character')
      .describe('The text to find; case is ignored'),
    regex: queryFlag.describe('Take `text` as a JavaScript regular expression, which is tried on each line'),
    session: z.string().optional().describe('Search only this session'),
    sources: z
      .union([searchSource.transform((source) => [source]), z.array(searchSource)], {
        error: `must be one of ${SEARCH_SOURCES.join(', ')}`,
      })
      .prefault('terminal')
      .describe('Where to search. Repeat it for each source. An agent gets no conversations'),
    since: z
      .string()
      .refine(
        (since) => parseDuration(since) || z.iso.datetime({ offset: true }).safeParse(since).success,
        'must be an age such as "2d", or a time such as "2026-01-31T09:00:00Z"',
      )
      .optional()
      .describe('Leave out older matches: an age such as `2d`, or an ISO 8601 time'),
    context: count.max(MAX_CONTEXT_LINES).optional().describe('Also return this many lines on each side of a match'),
    order: z.enum(['oldest', 'newest']).default('oldest').describe('Which matches come first'),
    after: count.optional().describe('Search only the rows after this row number'),
    before: count.optional().describe('Search only the rows before this row number'),
    limit: count.optional().describe('The maximum number of matches for each session'),
  })
  .check(({ value: { text, regex }, issues }) => {
    try {
      searchPattern(text, { regex });
    } catch (error) {
      const message = `is not a regular expression (${errorMessage(error).split(': ').at(-1)?.toLowerCase()})`;
      issues.push({ code: 'custom', path: ['text'], input: text, message });
    }
  });

const sessionFields = { sessionId: z.string(), sessionName: z.string() };

export const searchResultSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('match'),
    ...sessionFields,
    source: searchSource.describe('`screen` is what a full-screen program shows now'),
    time: timestamp.describe('When the row was printed, or the entry was added to the conversation'),
    row: z
      .int()
      .describe('The row in which the match starts. For a conversation, the row that the terminal had reached by then'),
    entry: z
      .object({
        id: z.string(),
        position: z.int(),
        field: z.enum(['prompt', 'reply', 'notice', 'input', 'output']),
        tool: z.string().optional().describe('The name of the tool, for `input` and `output`'),
        isUndone: z.boolean().optional().describe("A rewind has undone the entry's turn"),
      })
      .optional()
      .describe('Set for a match in a conversation'),
    text: z.string().describe('The matching line; for a long line, the part around the match'),
    start: z.int().describe('Where in `text` the match starts, in UTF-16 code units'),
    end: z.int(),
    context: z.object({ before: z.array(z.string()), after: z.array(z.string()) }).optional(),
    url: z.string(),
  }),
  z.object({ type: z.literal('dropped'), ...sessionFields, dropped }),
  z
    .object({
      type: z.literal('unreadable'),
      ...sessionFields,
      reason: z.string().optional().describe('For the owner'),
    })
    .describe("The session's conversation could not be searched"),
  z
    .object({ type: z.literal('stopped'), ...sessionFields, error: errorSchema.shape.error })
    .describe('The last line of a search whose regular expression took too long'),
  z
    .object({ type: z.literal('missing'), machine: z.string(), reason: z.string() })
    .describe('One of the machines of a hub could not be searched, or not to the end'),
]);

const momentSchema = z.object({ time, type: z.enum(['start', 'input', 'exit']), code: z.int().optional() });

export const timelineSchema = z.object({
  parts: z
    .array(z.object({ offset: z.int(), time }))
    .describe('The parts of the recording. Each part can be played without the others'),
  activity: z.array(z.object({ start: time, end: time })).describe('The periods in which there was output'),
  moments: z.array(momentSchema).describe('When the program started, when it exited, and when someone began to type'),
  dropped,
});

export const recordingQuery = z.object({ offset: count.default(0).describe('Any offset within the part') });

export const recordingSchema = z.object({
  frames: z.array(
    z.object({
      time,
      text: z.string(),
      size: sizeSchema.optional().describe('If present, reset the terminal to this size before drawing the frame'),
    }),
  ),
  next: z.int().optional().describe('The offset of the next part'),
});

export type LinesQuery = z.output<typeof linesQuery>;
export type Lines = z.output<typeof linesSchema>;
export type Span = z.output<typeof spanSchema>;
export type RowsQuery = z.output<typeof rowsQuery>;
export type HistoryRow = z.output<typeof rowSchema>;
export type ExtentQuery = z.output<typeof extentQuery>;
export type Extent = z.output<typeof extentSchema>;
export type SearchQuery = z.output<typeof searchQuery>;
export type SearchResult = z.output<typeof searchResultSchema>;
export type Match = Extract<SearchResult, { type: 'match' }>;
export type Timeline = z.output<typeof timelineSchema>;
export type Moment = z.output<typeof momentSchema>;
export type Recording = z.output<typeof recordingSchema>;
