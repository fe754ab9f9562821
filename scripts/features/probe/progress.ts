import { formatJson } from '../../core/json.ts';
import { paintFor } from '../../core/paint.ts';
import { listOf } from '../../core/words.ts';
import { positionAt, spanOf } from '../../documents/locate.ts';
import { appendToSummary, repositoryPrefix } from '../../documents/reporters/github.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { githubResult, prettyResult } from './report.ts';
import type { ProbeFlags } from './request.ts';
import type { ProbeResult } from './result.ts';
import type { ProbeSubject } from './subject.ts';
import { probeMarkdown, probeTotals } from './summary.ts';

/** Prints each result as it comes, and on a terminal a line below them that says who is still being waited for. */
export class ProbeProgress {
  readonly #format: ProbeFlags['format'];
  readonly #terminal: Terminal;
  readonly #root: string;
  readonly #total: number;
  readonly #running = new Set<string>();
  #done = 0;

  constructor(format: ProbeFlags['format'], root: string, total: number, terminal: Terminal) {
    this.#terminal = terminal;
    this.#format = format;
    this.#root = root;
    this.#total = total;
  }

  begin({ server }: ProbeSubject): void {
    this.#running.add(server.id);
    this.#showProgress();
  }

  end({ place }: ProbeSubject, result: ProbeResult): void {
    this.#running.delete(result.id);
    this.#done++;
    this.clearProgress();
    if (this.#format === 'pretty') this.#terminal.print(prettyResult(result, paintFor(this.#terminal.stdout)));
    if (this.#format === 'github') {
      const { line } = positionAt(place.document, spanOf(place).offset);
      this.#terminal.print(githubResult(result, { file: repositoryPrefix(this.#root) + place.document.file, line }));
    }
    this.#showProgress();
  }

  finish(results: readonly ProbeResult[]): void {
    this.#terminal.print(this.#format === 'json' ? formatJson({ results }) : probeTotals(results));
    this.writeJobSummary(results);
  }

  writeJobSummary(results: readonly ProbeResult[]): void {
    if (this.#format === 'github') appendToSummary((room) => probeMarkdown(results, room));
  }

  clearProgress(): void {
    this.#terminal.progress('');
  }

  #showProgress(): void {
    if (this.#running.size === 0) return;
    this.#terminal.progress(`${this.#done}/${this.#total} done; waiting for ${listOf(this.#running)}`);
  }
}
