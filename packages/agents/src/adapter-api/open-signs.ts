/**
 * How roam can tell that one of a CLI's processes has a conversation open. With neither `pidFiles` nor `lockFile`, roam
 * goes by the process's folder.
 */
export interface OpenSigns {
  /** Set if each process writes a file that names its conversation. `pattern` is relative to `conversations.folder`. */
  pidFiles?: { pattern: string; read(path: string, text: string): { pid: number; id: string } | undefined };
  /** Matches the path of a file that a process keeps open for each conversation. The first group is the id. */
  lockFile?: RegExp;
  /** Set if a background service can keep a conversation after its terminal has quit. */
  service?: {
    /** An argument that only the service has. */
    argument: RegExp;
    /** Tells the user how to make the service let go. */
    remedy: string;
  };
}
