// xterm's private fields, as of the one exact version that the workspace pins.

interface ExtendedAttributes {
  /** The underline's style and colour. The public getter hides the style while a link is set. */
  _ext: number;
  _urlId: number;
}

export interface Attributes {
  fg: number;
  bg: number;
  extended: ExtendedAttributes;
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
  getTrimmedLength(): number;
  translateToString(trimRight: boolean): string;
}

export type Charset = Record<string, string | undefined> | undefined;

/** The normal screen with its scrollback, or the alternate screen. */
export interface ScreenBuffer {
  lines: { length: number; get(index: number): Line; trimStart(count: number): void };
  /** How many of `lines` are above the screen. */
  ybase: number;
  ydisp: number;
  /** Equals the width while a wrap is pending. */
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
}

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
  mouseStateService: { activeProtocol: string; activeEncoding: string };
  _bufferService: { scroll(erase: Attributes, isWrapped?: boolean): void };
  _charsetService: { charsets: Charset[]; glevel: number };
  _oscLinkService: { getLinkData(id: number): { id?: string; uri: string } | undefined };
  _inputHandler: {
    _curAttrData: Attributes;
    _windowTitle: string;
    /** Not zero when the last thing parsed was a character, which a combining mark or REP can build on. */
    _parser: { precedingJoinState: number };
    parse(data: Uint8Array | string): void;
    saveCursor(): boolean;
    restoreCursor(): boolean;
    softReset(params: unknown): boolean;
  };
}

export function coreOf(terminal: object): Core {
  return (terminal as { _core: Core })._core;
}

export function screenLine(buffer: ScreenBuffer, y: number): Line {
  return buffer.lines.get(buffer.ybase + y);
}
