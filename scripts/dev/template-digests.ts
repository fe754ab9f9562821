import { formatJson, sortKeys } from '../core/json.ts';
import { digestOf, knownDigests, managedFiles } from '../features/init/templates.ts';

/** The digests so far, and those of today's templates. None is dropped, since some registry may still have that text. */
export function renderTemplateDigests(): string {
  const digests = knownDigests();
  for (const [path, text] of managedFiles()) digests[path] = [...new Set([...(digests[path] ?? []), digestOf(text)])];
  return formatJson(sortKeys(digests));
}
