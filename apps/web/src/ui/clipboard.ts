/**
 * Copies text, and returns whether that worked. Over plain HTTP there is no `navigator.clipboard`, so copying then
 * works only during a click or a key press.
 */
export async function copyText(text: string): Promise<boolean> {
  if (copySynchronously(text)) return true;
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Copies text that is still loading, and returns whether that worked. Call this during the click or key press, since
 * Safari allows no copy after it. It rejects if the loading fails.
 */
export async function copyTextOnceLoaded(loading: Promise<string>): Promise<boolean> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': loading })]);
    return true;
  } catch {
    return copyText(await loading);
  }
}

/**
 * Copies synchronously. This is tried first because `navigator.clipboard` is asynchronous, so a quick paste could still
 * get the old text.
 */
function copySynchronously(text: string): boolean {
  let isFilled = false;
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
    isFilled = true;
  };
  addEventListener('copy', fill, true);
  const isAllowed = document.execCommand('copy');
  removeEventListener('copy', fill, true);
  return isAllowed && isFilled;
}

/** Decodes the text in an OSC 52 sequence, by which a program writes to the clipboard. */
export function decodeClipboardWrite(data: string): string {
  try {
    return new TextDecoder().decode(
      Uint8Array.from(atob(data.slice(data.indexOf(';') + 1)), (byte) => byte.charCodeAt(0)),
    );
  } catch {
    return '';
  }
}
