/** The keys that an answer can press. They are enough to work through a dialog that roam does not understand. */
export const DIALOG_KEYS = ['Up', 'Down', 'Left', 'Right', 'Tab', 'Space', 'Enter', 'Escape'] as const;

export type DialogKey = (typeof DIALOG_KEYS)[number];
