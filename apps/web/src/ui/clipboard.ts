/** Says whether it worked. Over plain HTTP there is no `navigator.clipboard`, and this works only on a click or key. */
export async function copyText(text: string): Promise<boolean> {
  if (copyAtOnce(text)) return true;
  return (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => true,
    () => false,
  );
}

/** Done on return, where `navigator.clipboard` may let a quick paste get the older text. */
function copyAtOnce(text: string): boolean {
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
