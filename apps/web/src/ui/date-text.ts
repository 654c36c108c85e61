const CLOCK = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const dateText = (timestamp: string) => CLOCK.format(Date.parse(timestamp));
