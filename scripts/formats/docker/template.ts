import { type Template, templateOf } from '../../model/template.ts';

/** {{server.parameter|filter|…}} */
export const EXPRESSION = /\{\{(.*?)\}\}/g;

/** What an expression asks for. */
export interface Expression {
  /** The server's name, a dot, and the parameter's path. */
  name: string;
  /** What `or` gives when the parameter has no value. Empty for an empty list too. */
  fallback?: string;
  /** The text that the expression stands for, given the parameter's value. */
  expand(value: Template): Template;
  /** A filter that an entry has no equivalent for. */
  unsupported?: string;
}

/** Reads what is between the braces. */
export function parseExpression(text: string): Expression {
  const [name = '', ...filters] = text.split('|').map((part) => part.trim());
  const expression: Expression = { name, expand: (value) => value };
  let isReshaped = false;
  for (const filter of filters) {
    const { expand } = expression;
    const fallback = /^or:(.*)$/s.exec(filter)?.[1]?.replace(/^\[\]$/, '');
    const target = /^mount_as:(.+)$/s.exec(filter)?.[1];
    if (filter === 'volume' || target !== undefined) {
      // `volume` mounts a host path at the same path in the container.
      expression.expand = (value) =>
        templateOf(...expand(value), ':', ...(target === undefined ? expand(value) : [target]));
      isReshaped = true;
    } else if (fallback !== undefined && (fallback === '' || !isReshaped)) {
      expression.fallback ??= fallback;
    } else if (!['volume-target', 'into', 'safe'].includes(filter)) {
      // Those three change nothing here: a path is its own target, and a `multiple` input repeats by itself.
      expression.unsupported ??= filter;
    }
  }
  return expression;
}
