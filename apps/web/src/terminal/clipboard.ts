/** Says whether it worked. Over plain HTTP there is no `navigator.clipboard`, and this works only on a click or key. */
export async function copyText(text: string): Promise<boolean> {
  if (navigator.clipboard) {
    return navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
  }
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('copy', fill, true);
  const copied = document.execCommand('copy');
  removeEventListener('copy', fill, true);
  return copied;
}

/** The text of an OSC 52 clipboard write. */
export function clipboardWriteText(data: string): string {
  try {
    return new TextDecoder().decode(
      Uint8Array.from(atob(data.slice(data.indexOf(';') + 1)), (byte) => byte.charCodeAt(0)),
    );
  } catch {
    return '';
  }
}
