import { SdkError, SdkErrorCode } from '@modelcontextprotocol/client';
import { messageOf } from '../core/errors.ts';

/** The SDK's own kind of error for a request that timed out. `timeout` is in milliseconds. */
export function lateError(timeout: number): SdkError {
  return new SdkError(SdkErrorCode.RequestTimeout, `no answer within ${timeout / 1000} seconds`);
}

export function isLate(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

/** An error's message. For a malformed answer the SDK's is a JSON list of faults, of which this names the first. */
export function plainMessage(error: unknown): string {
  const message = messageOf(error);
  const [, method, faults] = /^Invalid result for (\S+): (\[.*\])$/s.exec(message) ?? [];
  if (faults === undefined) return message;
  try {
    const [{ path, message: fault }] = JSON.parse(faults);
    return `the answer to ${method} is malformed: ${path.length > 0 ? `${path.join('.')}: ` : ''}${fault}`;
  } catch {
    return message;
  }
}
