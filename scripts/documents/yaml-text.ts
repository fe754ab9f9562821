import { COLLECTION_STYLE, type Document, dump, visit } from 'js-yaml';

const LINE_WIDTH = 120;
const SHORT_LIST = 70;

function putShortListsOnOneLine(documents: Document[]): void {
  visit(documents, (node) => {
    if (node.kind !== 'sequence') return;
    const values = node.items.flatMap((item) => (item.kind === 'scalar' ? [item.value] : []));
    const text = values.join(', ');
    if (values.length === node.items.length && text.length <= SHORT_LIST && !text.includes('\n'))
      node.style = COLLECTION_STYLE.FLOW;
  });
}

/**
 * YAML as a person would write it: short lists of plain values on one line, long text folded, no anchors. What YAML 1.1
 * would misread (yes, 2024-11-05) is quoted, which keeps the file right for other tools too.
 */
export function formatYaml(value: unknown): string {
  // Not the `yaml` package, whose writer nearly doubles the memory of a large import.
  return dump(value, { lineWidth: LINE_WIDTH, noRefs: true, quoteStyle: 'double', transform: putShortListsOnOneLine });
}
