// Codex and Goose have no references. They name the variables to pass on instead.
import { asList, isObject, type Path, valueAt } from '../../core/json.ts';
import type { Place } from '../../documents/finding.ts';
import type { Template } from '../../model/template.ts';
import type { Draft } from '../draft.ts';
import { variableName } from '../inputs.ts';
import type { McpServer } from './types.generated.ts';

export const NAMING_KEYS = ['env_vars', 'env_keys', 'env_http_headers', 'bearer_token_env_var'];

type At = (...path: Path) => Place;

function reference(name: string, place: Place, draft: Draft, secret?: true): Template {
  return [draft.declare(variableName(draft.id, name), { secret }, place)];
}

export function namedVariables(fields: McpServer, at: At, draft: Draft): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const key of ['env_vars', 'env_keys'] as const) {
    for (const [index, item] of asList<unknown>(fields[key]).entries()) {
      const [name, place] = [valueAt(item, ['name']) ?? item, at(key, index)];
      if (typeof name === 'string') variables[name] = draft.value(reference(name, place, draft), place);
      else draft.drop(place);
    }
  }
  return variables;
}

export function namedHeaders(fields: McpServer, at: At, draft: Draft): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const [header, name] of Object.entries(isObject(fields.env_http_headers) ? fields.env_http_headers : {})) {
    const place = at('env_http_headers', header);
    headers[header] = draft.value(reference(String(name), place, draft), place);
  }
  if (typeof fields.bearer_token_env_var === 'string') {
    const place = at('bearer_token_env_var');
    headers.Authorization = draft.value(
      ['Bearer ', ...reference(fields.bearer_token_env_var, place, draft, true)],
      place,
    );
  }
  return headers;
}
