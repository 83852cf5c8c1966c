// Derives an element's `status` and `error` from its fields and its checker.
import type { ZhubiError } from '../../core/api.ts';
import type { CheckerController } from './checker-controller.ts';
import type { Status } from './events.ts';
import type { FieldController } from './field-controller.ts';

export function getError(fields: FieldController, checker: CheckerController): ZhubiError | undefined {
  const states = fields.editors.map(({ state }) => state);
  const checkError = states.find((state) => state.type === 'failed')?.error as ZhubiError | undefined;
  return checker.error ?? checkError ?? fields.markupError?.error;
}

export function getStatus(fields: FieldController, checker: CheckerController): Status {
  const states = fields.editors.map(({ state }) => state.type).filter((type) => type !== 'off');
  if (states.length === 0) return fields.markupError ? 'error' : 'idle';
  if (checker.isRestartPending) return 'checking';
  if (getError(fields, checker)) return 'error';
  return checker.progress ? 'loading' : states.every((type) => type === 'final') ? 'ready' : 'checking';
}
