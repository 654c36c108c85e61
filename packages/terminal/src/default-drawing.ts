/**
 * Resets everything that changes how text is drawn, so that roam can draw on a program's screen: origin mode, wrapping,
 * insert mode, the pen, the link and the character set. It moves the cursor, but leaves the saved cursor alone.
 * `Emulator.resumeDrawing` undoes it.
 */
export const DEFAULT_DRAWING = '\x1b[?6l\x1b[?7h\x1b[4l\x1b[0m\x1b[0"q\x1b]8;;\x1b\\\x1b(B\x0f';
