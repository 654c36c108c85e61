export const KIB = 1024;
export const MIB = 1024 * KIB;

/** The smallest and largest terminals. The largest bounds a holder's memory and a snapshot's size. */
export const MIN_COLS = 2;
export const MIN_ROWS = 2;
export const MAX_COLS = 1000;
export const MAX_ROWS = 500;

/** The name of a session, group or device, in characters. */
export const MAX_NAME_LENGTH = 200;

/** One key press or paste. A paste travels whole, so that it is taken or refused whole. */
export const MAX_INPUT_BYTES = 4 * MIB;

/** One WebSocket message from a client: the largest input and its header. */
export const MAX_CLIENT_FRAME_BYTES = MAX_INPUT_BYTES + 4 * KIB;

/** Input older than this is dropped, since a stale Enter could approve a later dialog. */
export const INPUT_LIFETIME_MS = 10_000;

/** An answer to a dialog that takes longer to arrive is refused, since the person may have changed their mind. */
export const ANSWER_LIFETIME_MS = 15_000;

/** The same for a landing step or a shell line, which would otherwise act on files that the person has not seen. */
export const STEP_LIFETIME_MS = 10 * 60_000;

/** Rows that a live terminal keeps above its screen. The rest of history is in the journal. */
export const SCROLLBACK_ROWS = 1000;

/** How often each end of a WebSocket shows that it is alive; well under the usual 60 s proxy timeout. */
export const HEARTBEAT_MS = 15_000;

/** A client reports what it has drawn once that is this many bytes, or has waited this long. */
export const ACK_BYTES = 8 * KIB;
export const ACK_MS = 100;

/** Rows of history in one answer. */
export const MAX_PAGE_ROWS = 1000;

/** A message to an agent, in characters. More than that is better left in a file. */
export const MAX_MESSAGE_LENGTH = 100_000;

/** A shorter prompt is taken for a slip of the hand. */
export const MIN_PROMPT_LENGTH = 4;

/** Text to search for, in characters. */
export const MAX_SEARCH_LENGTH = 500;

/** Files and commits in one list of changes. The counts and the patch cover all of them. */
export const MAX_LISTED_FILES = 3000;

/** Entries of a conversation in one answer, and the characters that are kept of a tool's input and of its output. */
export const MAX_ENTRIES = 2000;
export const MAX_TOOL_TEXT = 20_000;

/** One file for an agent, and how many go with one message. */
export const MAX_UPLOAD_BYTES = 25 * MIB;
export const MAX_UPLOADS = 20;

/** The longest that a share link lasts, and a guest's longest name, in characters. */
export const MAX_SHARE_DAYS = 90;
export const MAX_GUEST_NAME_LENGTH = 40;

/** Someone counts as typing for this long after their last key. */
export const TYPING_MS = 3000;

/** Of a process's log, in one answer. */
export const MAX_OUTPUT_BYTES = 256 * KIB;

/** In characters: a ticket's text or evidence, and a go-ahead question, which a person must read whole. */
export const MAX_TICKET_LENGTH = 20_000;
export const MAX_ASK_LENGTH = 4000;

/** Open WebSockets: in all, and of one share link or one agent. The local CLI always gets one. */
export const MAX_SOCKETS = 1000;
export const MAX_SOCKETS_EACH = 100;

/** Requests in a minute, of one share link or one agent. */
export const MAX_REQUESTS_EACH = 3000;

/** What is read from someone who has shown no credential yet: a request's body, or a socket's first frame. */
export const MAX_UNKNOWN_BYTES = 64 * KIB;
