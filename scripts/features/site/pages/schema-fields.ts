import { html } from 'hono/html';
import type { JsonObject } from '../../../core/json.ts';
import { type Shape, shapeOf } from '../parameters.ts';
import { counted } from '../shared/labels.ts';
import type { Markup } from '../shared/markup.ts';
import { type Field, fieldList } from './parts.ts';

/** Deeper levels start folded. */
const OPEN_LEVELS = 2;

/** A tool's parameters or result, as lists within lists. */
export function schemaFields(title: string, schema: JsonObject): Markup {
  const { shape, isPartial } = shapeOf(schema);
  return html`<h3>${title}</h3>${shape.fields.length > 0 && fieldList(fieldsOf(shape, 0))}${choicesOf(shape, 0)}${
    shape.fields.length + shape.alternatives.length === 0 && html`<p class="muted">No named fields.</p>`
  }${remarksOf(shape).map((remark) => html`<p class="muted">${remark}</p>`)}${
    isPartial && html`<p class="muted">This schema is too large to show whole. All of it is in catalog.json.</p>`
  }`;
}

function fieldsOf({ fields }: Shape, level: number): Field[] {
  return fields.map(({ name, required, ...shape }) => ({ ...detailsOf(shape, level), name, required }));
}

function choicesOf({ alternatives }: Shape, level: number): Markup[] {
  return alternatives.map(({ options, isExclusive }) => {
    const rows = options.map((option, at) => ({
      ...detailsOf(option, level),
      name: option.title ?? `Option ${at + 1}`,
      isLabel: true,
      required: false,
    }));
    return fold(`${isExclusive ? 'Exactly one' : 'Any'} of ${counted(options.length, 'alternative')}`, rows, level);
  });
}

function detailsOf(shape: Shape, level: number): Omit<Field, 'name' | 'required'> {
  const { type, description, choices, fields } = shape;
  // An alternative is no level of its own: its fields are what the reader unfolded it for.
  const inside = [
    ...(fields.length > 0 ? [fold(counted(fields.length, 'field'), fieldsOf(shape, level + 1), level)] : []),
    ...choicesOf(shape, level),
  ];
  return {
    type,
    description,
    choices,
    default: shape.default,
    remarks: remarksOf(shape),
    inside: inside.length > 0 && html`${inside}`,
  };
}

function remarksOf({ pattern, format, sameAs, hasConditions }: Shape): Markup[] {
  return [
    format !== undefined && html`In the format <code>${format}</code>`,
    pattern !== undefined && html`Matches <code>${pattern}</code>`,
    sameAs !== undefined &&
      (sameAs ? html`Has the same form as <code>${sameAs}</code>` : html`Has the same form as the whole`),
    hasConditions && html`Its schema has further conditions, which are not shown.`,
  ].filter((remark) => remark !== false);
}

function fold(summary: string, rows: Field[], level: number): Markup {
  return html`<details class="nested"${level < OPEN_LEVELS && html` open`}><summary>${summary}</summary>${fieldList(rows)}</details>`;
}
