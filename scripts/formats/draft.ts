import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../core/groups.ts';
import { compact, isWithin, type Path, valueAt } from '../core/json.ts';
import { type Finding, finding, isBlocking, keyOf, type Place } from '../documents/finding.ts';
import type { Checked } from '../documents/shape.ts';
import { valuesOf } from '../model/launch/source-values.ts';
import type { Entry } from '../model/registry.ts';
import { formatTemplate, type Reference, type Template, templateOf } from '../model/template.ts';
import type { Input, Source } from '../model/types.generated.ts';
import { formatRules } from '../rules/outside-formats.ts';
import type { Translation } from './adapter.ts';
import { settleInput } from './inputs.ts';
import { Origins } from './origins.ts';

// Keeps an absurdly long command line from taking quadratic time. Beyond it, findings cite the source as a whole.
const MOST_SEARCHED = 200;

function below(place: Place, key: string): Place {
  return { document: place.document, path: [...place.path, key] };
}

interface ReadValue {
  text: string;
  place: Place;
}

/** Command lines are taken apart on the way, so each value is traced back by its text. */
function originsOf(source: Source, values: readonly ReadValue[]): [Path, Place][] {
  const names = ['package', 'version', 'image'].map((field) => ({ path: [field], text: valueAt(source, [field]) }));
  const byText = groupBy(values.toReversed(), ({ text }) => text);
  const nearby = values.slice(0, MOST_SEARCHED);
  return [...valuesOf(source), ...names].flatMap(({ path, text }): [Path, Place][] => {
    if (typeof text !== 'string') return [];
    const place = byText.get(text)?.pop()?.place ?? nearby.find((value) => value.text.includes(text))?.place;
    return place ? [[path, place]] : [];
  });
}

/** An entry in the making: what an adapter has read of one server, where it read it, and what it could not keep. */
export class Draft {
  readonly id: string;
  readonly #whole: Place;
  readonly #origins: Origins;
  readonly #fields: Entry = {};
  readonly #sources: Source[] = [];
  #inputs = new Map<string, Input>();
  readonly #findings: Finding[];
  readonly #notes: Finding[] = [];
  /** Errors that an import gets past, by mending or by leaving out their part. */
  readonly #recoverable = new Set<Finding>();
  /** Why sources were left out. */
  readonly #failures: Finding[] = [];
  /** The values read for the source in hand. */
  #values: ReadValue[] = [];

  /** `findings` are those of the record's shape. */
  constructor(id: string, whole: Place, findings: readonly Finding[] = []) {
    this.id = id;
    this.#whole = whole;
    this.#origins = new Origins(whole);
    this.#findings = [...findings];
    for (const { place } of findings.filter((found) => found.rule.id === 'unknown-key' && !isBlocking(found))) {
      this.drop(place);
    }
  }

  set<Field extends keyof Entry>(field: Field, value: Entry[Field] | '', place: Place): void {
    if (value === undefined || value === '') return;
    this.#fields[field] = value;
    this.#origins.note([field], place);
  }

  /** The value at `path` in the entry was read from `place`. */
  cite(path: Path, place: Place): void {
    this.#origins.note(path, place);
  }

  /** Passes on the keys that start with "x-". */
  extend({ value, at }: Checked<object>): void {
    for (const [key, extension] of Object.entries(value)) {
      if (!key.startsWith('x-')) continue;
      Object.assign(this.#fields, { [key]: extension });
      this.#origins.note([key], at(key));
    }
  }

  /** Sets the name and the description, for which the name stands in where there is none. */
  describe(name: string, namePlace: Place, description: string | undefined, descriptionPlace: Place): void {
    this.set('name', name.trim(), namePlace);
    this.set('description', description?.trim() || name.trim(), descriptionPlace);
    if (!description?.trim()) this.infer(namePlace, 'there is no description, so the name stands in for one');
  }

  /** An error leaves out the source in hand, or else the whole server. */
  report(found: Finding): void {
    this.#findings.push(found);
  }

  /** Reports a mistake whose meaning is clear, so that an import goes on. */
  reportRecoverable(found: Finding): void {
    this.#findings.push(found);
    this.#recoverable.add(found);
  }

  /** Lets an import go on without the parts that these findings are about. */
  dropFaultyParts(isHarmless: (found: Finding) => boolean): void {
    for (const found of this.#findings.filter((other) => isBlocking(other) && isHarmless(other))) {
      this.#recoverable.add(found);
      this.drop(found.place);
    }
  }

  infer(place: Place, message: string): void {
    this.#notes.push(finding(formatRules.inferred, place, message));
  }

  /** Says what became of a credential, whose value no report may show. */
  hide(place: Place, message: string): void {
    this.#notes.push(finding(formatRules.inferred, place, message, { secret: true }));
  }

  /** Says what is lost with a field, where its name alone would not. */
  lose(place: Place, message: string): void {
    this.#notes.push(finding(formatRules.dropped, place, message));
  }

  /** Lists a field of the file as dropped, if it holds anything. */
  drop(place: Place): void {
    const value = valueAt(place.document.value, place.path);
    if (value === '' || value === null || Object.keys(compact({ value })).length === 0) return;
    const path =
      place.document === this.#whole.document && isWithin(place.path, this.#whole.path)
        ? place.path.slice(this.#whole.path.length)
        : place.path;
    const name = path.map((step) => (/^\d+$/.test(String(step)) ? '[]' : `.${step}`)).join('');
    this.#notes.push(finding(formatRules.dropped, keyOf(place), `"${name.replace(/^(\[\])?\./, '')}" is dropped`));
  }

  /** Declares an input. Two that share a name but not a meaning are told apart by a number. */
  declare(wanted: string, stated: Input, place: Place): Reference {
    const { input, inferred, hidesDefault } = settleInput(wanted, stated);
    for (const message of inferred) this.infer(place, message);
    if (hidesDefault) this.hide(below(place, 'default'), `the default of the secret ${wanted} is dropped`);
    const meaning = (one: Input): unknown[] => [one.default, one.choices, one.multiple];
    for (let count = 1; ; count++) {
      const name = count === 1 ? wanted : `${wanted}_${count}`;
      const earlier = this.#inputs.get(name);
      if (earlier && !isDeepStrictEqual(meaning(earlier), meaning(input))) continue;
      if (!earlier) this.#origins.note(['inputs', name], place);
      const required = (earlier ?? input).required === false ? input.required : undefined;
      this.#inputs.set(name, compact({ ...input, ...earlier, required }));
      return { input: name };
    }
  }

  /** Makes inputs required, for a place such as an address that cannot be left out. */
  require(template: Template): Template {
    for (const part of template) {
      if (typeof part === 'string') continue;
      this.#inputs.set(part.input, compact({ ...this.#inputs.get(part.input), required: undefined }));
    }
    return template;
  }

  /** A value of the source in hand as an entry spells it. Findings about it will cite `place`. */
  value(parts: Template, place: Place): string {
    const template = templateOf(...parts);
    if (template.slice(0, -1).some((part) => typeof part === 'string' && part.endsWith('$'))) {
      this.giveUp(place, 'an entry cannot have a "$" right before a reference');
      return '';
    }
    const text = formatTemplate(template);
    this.#values.push({ text, place });
    return text;
  }

  /** Leaves out the source in hand, which its format allows but which cannot be started. */
  giveUp(place: Place, message: string, hint?: string): undefined {
    this.report(finding(formatRules.unusableSource, place, message, { hint }));
  }

  /** Adds the source that `read` makes of the part at `place`, unless that part has errors. */
  source(place: Place, read: (cite: (path: Path, place: Place) => void) => Source | undefined): void {
    const base = ['sources', this.#sources.length];
    const [inputsBefore, findingsBefore, notesBefore] = [this.#inputs, this.#findings.length, this.#notes.length];
    this.#inputs = new Map(inputsBefore);
    this.#values = [];
    const cited: [Path, Place][] = [];
    const source = read((path, origin) => cited.push([path, origin]));
    const failures = this.#findings.filter(
      (found, index) =>
        (index >= findingsBefore || isWithin(found.place.path, place.path)) &&
        (isBlocking(found) || found.rule === formatRules.unusableSource) &&
        !this.#recoverable.has(found),
    );
    if (!source || failures.length > 0) {
      for (const found of failures) this.#recoverable.add(found);
      this.#failures.push(...failures);
      this.#inputs = inputsBefore;
      this.#notes.length = notesBefore;
      this.#notes.push(finding(formatRules.dropped, place, 'a source that cannot be used is dropped'));
      return;
    }
    this.#sources.push(compact(source));
    this.#origins.note(base, place);
    const values = this.#values;
    this.#origins.noteLater(() =>
      [...originsOf(source, values), ...cited].map(([path, origin]) => [[...base, ...path], origin]),
    );
  }

  finish(): Translation {
    const errors = this.#findings.filter((found) => isBlocking(found) && !this.#recoverable.has(found));
    const refusals = this.#sources.length === 0 ? [...errors, ...this.#failures] : errors;
    const value = compact({ ...this.#fields, inputs: Object.fromEntries(this.#inputs), sources: this.#sources });
    const isPartial = errors.length + this.#failures.length > 0;
    const lost = (...path: Path): boolean => isPartial && path[0] !== 'inputs';
    const server = { id: this.id, idPlace: keyOf(this.#whole), value, at: this.#origins.at, lost };
    return { server, findings: this.#findings, refusals, notes: this.#notes };
  }
}
