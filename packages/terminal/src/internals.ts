// Types for the private fields of xterm that roam uses. They match the exact version that the workspace pins.

interface ExtendedAttributes {
  /** The underline's style and colour. The public getter will not do, as it hides the style while a link is set. */
  _ext: number;
  _urlId: number;
  clone(): ExtendedAttributes;
}

export interface Attributes {
  fg: number;
  bg: number;
  extended: ExtendedAttributes;
  updateExtended(): void;
}

/** The bit of `bg` that says that a cell has extended attributes. */
export const HAS_EXTENDED = 0x10000000;

export interface Link {
  id?: string;
  uri: string;
}

export interface Line {
  length: number;
  isWrapped: boolean;
  getFg(x: number): number;
  getBg(x: number): number;
  getExtended(x: number): ExtendedAttributes;
  getWidth(x: number): number;
  getString(x: number): string;
  hasContent(x: number): number;
  setCellFromCodepoint(x: number, code: number, width: number, attributes: { fg: number; bg: number }): void;
  addCodepointToCell(x: number, code: number, width: number): void;
  getTrimmedLength(): number;
  translateToString(trimRight: boolean, start?: number, end?: number): string;
}

export type Charset = Record<string, string | undefined> | undefined;

/** The normal screen with its scrollback, or the alternate screen. */
export interface ScreenBuffer {
  lines: { length: number; maxLength: number; get(index: number): Line; trimStart(count: number): void };
  /** How many of `lines` are scrollback, above the screen. */
  ybase: number;
  ydisp: number;
  /** The cursor's column. It equals the width while a wrap is pending, after a character in the last column. */
  x: number;
  y: number;
  scrollTop: number;
  scrollBottom: number;
  tabs: Record<number, boolean | undefined>;
  savedX: number;
  savedY: number;
  savedCurAttrData: Attributes;
  savedCharsets: Charset[];
  savedGlevel: number;
  savedOriginMode: boolean;
  savedWraparoundMode: boolean;
  setWrapped(index: number, isWrapped: boolean): void;
}

type HandlerName =
  | `eraseIn${'Display' | 'Line'}`
  | `scroll${'Left' | 'Right'}`
  | `${'insert' | 'delete'}${'Columns' | 'Chars'}`
  | `${'set' | 'reset'}ModePrivate`
  | 'repeatPrecedingCharacter'
  | 'softReset';

export interface Core {
  cols: number;
  rows: number;
  options: { convertEol: boolean };
  buffers: { normal: ScreenBuffer; alt: ScreenBuffer; active: ScreenBuffer };
  coreService: {
    isCursorHidden: boolean;
    modes: { insertMode: boolean };
    decPrivateModes: {
      applicationCursorKeys: boolean;
      applicationKeypad: boolean;
      bracketedPasteMode: boolean;
      cursorBlink?: boolean;
      cursorStyle?: 'block' | 'underline' | 'bar';
      origin: boolean;
      reverseWraparound: boolean;
      sendFocus: boolean;
      synchronizedOutput: boolean;
      wraparound: boolean;
    };
    kittyKeyboard: { flags: number; mainFlags: number; altFlags: number; mainStack: number[]; altStack: number[] };
  };
  unicodeService: { wcwidth(code: number): number };
  mouseStateService: { activeProtocol: string; activeEncoding: string };
  /** Only in a browser. */
  _viewport?: { _latestYDisp: number | undefined; _sync(): void };
  _bufferService: { scroll(erase: Attributes, isWrapped?: boolean): void };
  _charsetService: { charset: Charset; charsets: Charset[]; glevel: number };
  _oscLinkService: {
    registerLink(link: Link): number;
    addLineToLink(number: number, y: number): void;
    getLinkData(number: number): Link | undefined;
  };
  _inputHandler: Record<HandlerName, (params: { params: Int32Array }, flag?: boolean) => boolean> & {
    _curAttrData: Attributes;
    _windowTitle: string;
    /** `precedingJoinState` is 0 unless the last thing that was parsed was printed text. */
    _parser: { precedingJoinState: number };
    _dirtyRowTracker: { markDirty(y: number): void };
    print(data: Uint32Array, start: number, end: number): void;
    parse(data: Uint8Array | string): void;
    saveCursor(): boolean;
    restoreCursor(): boolean;
  };
}

export function getCore(terminal: object): Core {
  return (terminal as { _core: Core })._core;
}

export function screenLine(buffer: ScreenBuffer, y: number): Line {
  return buffer.lines.get(buffer.ybase + y);
}

/** Returns the column of the character just before the cursor, or undefined if there is none. */
export function cellBefore(buffer: ScreenBuffer): number | undefined {
  const line = screenLine(buffer, buffer.y);
  const width = buffer.x > 1 && line.getWidth(buffer.x - 1) === 0 ? 2 : 1;
  const x = buffer.x - width;
  return x >= 0 && line.hasContent(x) && line.getWidth(x) === width ? x : undefined;
}

/** Returns how many columns the cell's character takes: 2 for a wide character, and otherwise 1. */
export const cellWidth = (line: Line, x: number) => (line.hasContent(x) && line.getWidth(x) === 2 ? 2 : 1);
