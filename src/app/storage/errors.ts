import { getErrorMessage } from '../../core/errors.ts';
import { strings } from '../language/language.ts';
import { isNewerFormatError, isQuotaError } from './error-names.ts';

/** The cause of an IndexedDB failure, as a sentence for the user. */
export function describeStorageError(error: unknown): string {
  if (isNewerFormatError(error)) return strings.storage.newerFormat;
  return isQuotaError(error) ? strings.storage.full : strings.storage.unavailable(getErrorMessage(error));
}
