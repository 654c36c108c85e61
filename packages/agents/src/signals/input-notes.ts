// roam attaches these notes to the input that it types, so that the event log shows what the input was for.

export const pasteNote = (messageId: string) => `paste:${messageId}`;
export const enterNote = (messageId: string, isCommand: boolean) => `${isCommand ? 'command' : 'enter'}:${messageId}`;

/** A key that may answer a dialog. */
export const ANSWER_NOTE = 'answer';
/** A key or a paste that only moves within a dialog, or fills it in. */
export const MOVE_NOTE = 'move';
