// OSC 7501: `state=S[:app=A][:kind=K][:id=I][:msg=BASE64]`.

export interface StatusReport {
  state: string;
  app?: string;
  kind?: string;
  /** Sets the report apart from the program's main state: a background task, or a dialog at start-up. */
  id?: string;
  message?: string;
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
