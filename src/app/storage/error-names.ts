const hasName = (error: unknown, name: string): boolean => error instanceof DOMException && error.name === name;

/** Whether `error` means that a later release has migrated the database. */
export const isNewerFormatError = (error: unknown): boolean => hasName(error, 'VersionError');

export const isQuotaError = (error: unknown): boolean => hasName(error, 'QuotaExceededError');
