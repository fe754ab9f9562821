import { type JSONRPCRequest, PROTOCOL_VERSION_META_KEY } from '@modelcontextprotocol/client';
import { own, valueAt } from '../../core/json.ts';

/** The parameter that Mcp-Name repeats, for each method or family of methods. */
const NAMED_BY: Record<string, string> = {
  'tools/call': 'name',
  'prompts/get': 'name',
  'resources/read': 'uri',
  tasks: 'taskId',
  events: 'name',
};

/** From 2026-07-28 on, each request names its revision, and there is no session. */
export function revisionOf(request: JSONRPCRequest): string | undefined {
  const revision = valueAt(request.params, ['_meta', PROTOCOL_VERSION_META_KEY]);
  return typeof revision === 'string' ? revision : undefined;
}

/** What such a request has to repeat in its headers. */
export function headersOf(request: JSONRPCRequest): Record<string, string> {
  const { method, params } = request;
  const revision = revisionOf(request);
  if (revision === undefined) return {};
  const parameter = own(NAMED_BY, method) ?? own(NAMED_BY, method.split('/')[0] ?? '');
  const name = parameter === undefined ? undefined : own(params, parameter);
  return {
    'mcp-protocol-version': revision,
    'mcp-method': method,
    ...(typeof name === 'string' && { 'mcp-name': headerValue(name) }),
  };
}

function headerValue(text: string): string {
  const isPlain = /^[\t -~]+$/.test(text) && text === text.trim() && !/^=\?base64\?.*\?=$/.test(text);
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}
