/** An input box wraps and indents its text, so that text is compared with a message without any white space. */
export const withoutSpace = (text: string) => text.replace(/\s/g, '');
