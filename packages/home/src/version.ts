declare const ROAM_VERSION: string;

/** The build writes in the version from package.json. */
export const VERSION = ROAM_VERSION;
