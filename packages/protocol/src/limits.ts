export const KIB = 1024;
export const MIB = 1024 * KIB;

/** The smallest and largest terminal sizes. The maximum limits a holder's memory use and the size of a snapshot. */
export const MIN_COLS = 2;
export const MIN_ROWS = 2;
export const MAX_COLS = 1000;
export const MAX_ROWS = 500;

/** The longest name of a session, group or device, in characters. */
export const MAX_NAME_LENGTH = 200;

/** The largest single input. A paste is sent as one input, so that it is either accepted whole or refused whole. */
export const MAX_INPUT_BYTES = 4 * MIB;

/** The largest WebSocket message from a client: the largest input plus its header. */
export const MAX_CLIENT_FRAME_BYTES = MAX_INPUT_BYTES + 4 * KIB;

/** Input older than this is dropped, since a stale Enter could approve a later dialog. */
export const INPUT_LIFETIME_MS = 10_000;

/**
 * An answer to a dialog is refused if it takes longer than this to arrive, since the user may have changed their mind.
 */
export const ANSWER_LIFETIME_MS = 15_000;

/**
 * A commit, push, pull request, merge or shell command is refused if it takes longer than this to arrive, since it
 * would act on files that the user has not seen.
 */
export const ACTION_LIFETIME_MS = 10 * 60_000;

/** Rows that a live terminal keeps above its screen. The rest of history is in the journal. */
export const SCROLLBACK_ROWS = 1000;

/** How often each end of a WebSocket sends a heartbeat. This is well under the usual proxy timeout of 60 s. */
export const HEARTBEAT_MS = 15_000;

/**
 * A client acknowledges the output that it has drawn after this many bytes, or after this long, whichever comes first.
 */
export const ACK_BYTES = 8 * KIB;
export const ACK_MS = 100;

/** The most rows of history in one response. */
export const MAX_PAGE_ROWS = 1000;

/** The longest message to an agent, in characters. Longer text belongs in a file. */
export const MAX_MESSAGE_LENGTH = 100_000;

/** The most characters of a plan or a diff that a dialog shows. */
export const MAX_REQUEST_TEXT = 100_000;

/** The most options that one answer to a dialog can tick. */
export const MAX_OPTIONS = 200;

/** A shorter prompt is refused, because it was probably sent by accident. */
export const MIN_PROMPT_LENGTH = 4;

/** The longest text to search for, in characters. */
export const MAX_SEARCH_LENGTH = 500;

/** The most files, and the most commits, in one list of changes. The totals and the patch still cover everything. */
export const MAX_LISTED_FILES = 3000;

/** A checkpoint leaves out an untracked file that is larger than this. */
export const MAX_CHECKPOINT_FILE_BYTES = 10 * MIB;
/** The most untracked files in one checkpoint, and their largest total size. Beyond either, the largest folders are left out. */
export const MAX_CHECKPOINT_FILES = 10_000;
export const MAX_CHECKPOINT_BYTES = 200 * MIB;
/** The most turns in one response, and how much of each turn's prompt and list of files is kept. */
export const MAX_TURNS = 1000;
export const MAX_TURN_PROMPT = 2000;
export const MAX_TURN_PATHS = 20;
/** A message waits at most this long for the checkpoint before its turn. */
export const CHECKPOINT_WAIT_MS = 2000;

/** The most conversation entries in one response. */
export const MAX_ENTRIES = 2000;
/** A tool call's input and its output are each cut to this many characters. */
export const MAX_TOOL_TEXT = 20_000;

/** The largest file that can be uploaded for an agent. */
export const MAX_UPLOAD_BYTES = 25 * MIB;
/** The most uploads that one message can have. */
export const MAX_UPLOADS = 20;

/** The longest lifetime of a share link. */
export const MAX_SHARE_DAYS = 90;
/** The longest name of a guest, in characters. */
export const MAX_GUEST_NAME_LENGTH = 40;

/** Someone counts as typing for this long after their last key. */
export const TYPING_MS = 3000;

/** The most bytes of a background process's log in one response. */
export const MAX_OUTPUT_BYTES = 256 * KIB;

/** The longest text or evidence of a ticket, in characters. */
export const MAX_TICKET_LENGTH = 20_000;
/** The longest go-ahead question, in characters. It is short because a person must read all of it. */
export const MAX_ASK_LENGTH = 4000;

/** The most open WebSockets in total. The local CLI can always connect, even over this limit. */
export const MAX_SOCKETS = 1000;
/** The most open WebSockets for one share link or one agent. */
export const MAX_SOCKETS_PER_PRINCIPAL = 100;

/** The most requests per minute for one share link or one agent. */
export const MAX_REQUESTS_PER_MINUTE = 3000;

/** The most bytes read from a client that has not authenticated yet: a request's body, or a socket's first frame. */
export const MAX_UNAUTHENTICATED_BYTES = 64 * KIB;

/** How many of each agent's latest conversations are offered for adoption. An older one can be adopted by its id. */
export const MAX_SAVED_CONVERSATIONS = 50;

/** The most machines of one hub, and the most sessions that a hub lists of one machine. */
export const MAX_MACHINES = 250;
export const MAX_SESSIONS_PER_MACHINE = 10_000;
