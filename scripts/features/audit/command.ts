import { statSync } from 'node:fs';
import { UsageError } from '../../core/errors.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { positionAt, spanOf } from '../../documents/locate.ts';
import { redactionsFor } from '../../documents/redaction.ts';
import { selectServers, withDependencies } from '../../model/selection.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { readClientFile } from './client-file.ts';
import { findClientFiles } from './find-files.ts';
import { Judge } from './judge.ts';
import { type Audit, type AuditFormat, renderAudit } from './report.ts';
import { passes } from './verdict.ts';

export interface AuditOptions extends CatalogOptions {
  profile?: string[];
  format: AuditFormat;
}

export async function auditCommand(given: string[], options: AuditOptions, terminal: Terminal): Promise<void> {
  const folder = given.find((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
  if (folder)
    throw new UsageError(`${folder} is a folder`, "name clients' files, or run audit in that folder with none");
  const opened = await openCatalog(options);
  const { catalog } = opened;
  const judge = new Judge(
    opened,
    options.profile && withDependencies(catalog, selectServers(catalog, [], options.profile)),
  );

  const files = given.length > 0 ? [...new Set(given)] : findClientFiles();
  const audit: Audit = { files, results: [], unreadable: [] };
  const redactionOf = redactionsFor([]);
  for (const file of files) {
    const { servers, problems } = readClientFile(file, given.length > 0);
    for (const { line, message } of toDiagnostics(problems)) audit.unreadable.push({ file, line, reason: message });
    for (const found of servers) {
      const { document } = found.place;
      const { maskKey: mask } = redactionOf(document);
      const { verdict, server, detail } = judge.judge(found);
      const { line } = positionAt(document, spanOf(found.place).offset);
      audit.results.push({ file, line, name: mask(found.name), verdict, server, detail: detail && mask(detail) });
    }
  }
  terminal.print(renderAudit(audit, options.format));
  if (audit.unreadable.length > 0 || !audit.results.every(passes)) terminal.exitCode = 1;
}
