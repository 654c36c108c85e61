declare const ROAM_VERSION: string;

/** The build replaces `ROAM_VERSION` with the version from package.json. */
export const VERSION = ROAM_VERSION;
