import { isObject, own, type Path, toPointer, valueAt } from '../../core/json.ts';
import { isLoopback } from '../../core/network.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { type Finding, finding, keyOf, type Place } from '../../documents/finding.ts';
import { type Checked, partOf } from '../../documents/shape.ts';
import type { Source, Status } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Translation } from '../adapter.ts';
import { checkPart } from '../check-part.ts';
import { Draft } from '../draft.ts';
import { TEXT_LIMIT } from '../losses.ts';
import { isMovingVersion, OFFICIAL_META, PUBLISHER_META } from './names.ts';
import { normalise } from './normalise.ts';
import { withPlatformsJoined } from './platforms.ts';
import { readPackage } from './read-package.ts';
import { ValueReader } from './read-values.ts';
import { standIns } from './release-template.ts';
import type { OfficialPackage, OfficialRemote, ServerJson } from './types.generated.ts';

const STATUSES: Record<string, Status> = { active: 'active', deprecated: 'deprecated', deleted: 'archived' };
const PUBLISHER_META_BYTES = 4096;

// A mistake in one of these changes nothing about how the server starts.
const DESCRIPTIVE_FIELDS = /^(\$schema|title|website_?url|homepage|repository|icons|status|_meta)$/i;
const DESCRIPTIVE_KEYS = /^(description|format|placeholder|runtime_?hint)$/i;

type CheckedRecord = Checked<Partial<ServerJson>>;

/** Translates the record at `place`. `official` is where the registry's API would have put its own facts. */
export function readRecord(id: string, place: Place, official: Place): Translation {
  const { document, path: base } = place;
  const { value, written, repairs, claimed } = normalise(valueAt(document.value, base));
  const inFile = (path: Path): Path => [...base, ...written(path)];
  const shape = checkPart<Partial<ServerJson>>(document, value, 'server-json', inFile, { lenient: true });

  const templates = standIns(value).map(({ path, text }) =>
    finding(
      formatRules.releaseTemplate,
      { document, path: inFile(path) },
      `this is a release template: ${text} has not been filled in`,
      {
        hint: 'use the record that was published',
      },
    ),
  );
  const explained = new Set(templates.map((found) => toPointer(found.place.path)));
  const mistakes = shape.findings.filter((found) => !explained.has(toPointer(found.place.path)));
  const draft = new Draft(id, place, [...templates, ...mistakes]);
  draft.dropFaultyParts((found) => isDescriptive(found, base.length));
  for (const { path, message, severity, key } of repairs) {
    const at = keyOf({ document, path: [...base, ...path] });
    draft.reportRecoverable(
      key === undefined
        ? finding(formatRules.nonstandard, at, message, { severity })
        : finding(fileRules.unknownKey, at, message, { hint: `did you mean "${key}"?`, fix: { key } }),
    );
  }
  if (!shape.checked) return draft.finish();

  describe(shape.checked, official, draft);
  const record = shape.checked;
  const eachOf = <T>(
    list: 'packages' | 'remotes',
    read: (item: Checked<T>, position: number) => Source | undefined,
  ): void => {
    const usable = new Map(record.value[list]?.map((_, index) => [Number(record.at(list, index).path.at(-1)), index]));
    const listed = valueAt(value, [list]);
    for (const position of Array.isArray(listed) ? listed.keys() : []) {
      const index = usable.get(position);
      const isTemplate = templates.some(
        (found) => toPointer(found.place.path.slice(0, -1)) === toPointer(inFile([list, position])),
      );
      draft.source({ document, path: inFile([list, position]) }, () =>
        index === undefined || isTemplate ? undefined : read(partOf<T>(record, list, index), position),
      );
    }
  };
  eachOf<OfficialPackage>('packages', (item, position) =>
    readPackage(item, draft, claimed, architectureInMeta(record, position)),
  );
  eachOf<OfficialRemote>('remotes', (item) => readRemote(item, draft));
  return withPlatformsJoined(draft.finish());
}

function isDescriptive({ rule, place }: Finding, depth: number): boolean {
  const path = place.path.slice(depth).map(String);
  if (rule === formatRules.releaseTemplate) return false;
  return DESCRIPTIVE_FIELDS.test(path[0] ?? '') || (path.length > 1 && DESCRIPTIVE_KEYS.test(path.at(-1) ?? ''));
}

function describe({ value, at }: CheckedRecord, official: Place, draft: Draft): void {
  const refuseOfficially = (key: string, message: string): void =>
    draft.reportRecoverable(finding(fileRules.invalidValue, at(key), message));
  draft.set('name', value.title?.trim() ?? draft.id, at(value.title === undefined ? 'name' : 'title'));
  draft.set('description', value.description?.trim(), at('description'));
  for (const key of ['title', 'description'] as const) {
    if ([...(value[key] ?? '')].length > TEXT_LIMIT)
      refuseOfficially(key, `"${key}" is longer than ${TEXT_LIMIT} characters`);
  }
  const status = valueAt(official.document.value, [...official.path, 'status']) ?? value.status;
  draft.set('status', own(STATUSES, String(status)), at('status'));
  draft.set('version', value.version, at('version'));
  if (isMovingVersion(value.version ?? '')) refuseOfficially('version', `"${value.version}" is not one exact version`);
  draft.set('official_name', value.name, at('name'));
  draft.set('homepage', value.websiteUrl, at('websiteUrl'));

  draft.set('repository', value.repository?.url, at('repository', 'url'));
  if (value.repository && !value.repository.source) {
    const hint = 'add "source", such as "github"';
    draft.reportRecoverable(
      finding(fileRules.missingField, at('repository'), 'the required field "source" is missing', { hint }),
    );
  }
  for (const key of ['id', 'subfolder']) draft.drop(at('repository', key));
  draft.set('icon', value.icons?.[0]?.src, at('icons', 0, 'src'));
  for (const key of ['mimeType', 'sizes', 'theme']) draft.drop(at('icons', 0, key));
  for (const index of value.icons?.keys() ?? []) if (index > 0) draft.drop(at('icons', index));

  for (const [key, extension] of Object.entries(value._meta ?? {})) {
    const isOurs = key === PUBLISHER_META && isObject(extension) && Object.keys(extension).join() === 'architectures';
    if (!isOurs && key !== OFFICIAL_META) draft.drop(at('_meta', key));
    if (key === PUBLISHER_META && Buffer.byteLength(JSON.stringify(extension)) > PUBLISHER_META_BYTES) {
      refuseOfficially('_meta', `what the publisher provides in "_meta" is larger than ${PUBLISHER_META_BYTES} bytes`);
    }
  }
}

/** What `export --official` wrote for a package. */
function architectureInMeta({ value }: CheckedRecord, position: number): OfficialPackage['architecture'] {
  const list = valueAt(value._meta, [PUBLISHER_META, 'architectures']);
  const item = Array.isArray(list) ? list.find((one) => isObject(one) && one.package === position) : undefined;
  return item?.architecture;
}

function readRemote(remote: Checked<OfficialRemote>, draft: Draft): Source {
  const { value, at } = remote;
  if (!value.url.startsWith('https://')) {
    const severity = isLoopback(value.url) ? 'warning' : 'error';
    draft.reportRecoverable(
      finding(formatRules.nonstandard, at('url'), 'the official registry takes only https remotes', { severity }),
    );
  }
  const read = new ValueReader(draft, partOf(remote, 'variables'));
  const url = read.address(remote);
  return { type: 'remote', url, transport: value.type === 'sse' ? 'sse' : undefined, headers: read.headers(remote) };
}
