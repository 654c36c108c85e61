// A status report is an escape sequence, OSC 7501, by which a program says what it is doing. Its text has the form
// `state=S[:app=A][:kind=K][:id=I][:msg=BASE64]`.

export interface StatusReport {
  state: string;
  app?: string;
  /** The kind of dialog, if the state is `blocked`. */
  kind?: string;
  /** A report with an id is not the program's main state. It describes a background task, or a dialog at start-up. */
  id?: string;
  message?: string;
  /** Set by an adapter whose CLI reports `idle` at the end of every turn, however the turn ended. */
  hidesOutcome?: boolean;
}

export function parseStatus(report: string): StatusReport {
  const fields = new Map(
    report.split(':').map((field) => {
      const [name = '', ...value] = field.split('=');
      return [name, value.join('=') || undefined];
    }),
  );
  const message = Buffer.from(fields.get('msg') ?? '', 'base64').toString();
  return {
    state: fields.get('state') ?? '',
    app: fields.get('app'),
    kind: fields.get('kind'),
    id: fields.get('id'),
    message: message || undefined,
  };
}
