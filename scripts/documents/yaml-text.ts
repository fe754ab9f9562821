import { Document, isScalar, visit } from 'yaml';

const LINE_WIDTH = 120;
const SHORT_LIST = 70;

/** YAML as a person would write it: short lists of plain values on one line, long text folded, no anchors. */
export function formatYaml(value: unknown): string {
  // Quoting what YAML 1.1 would misread (yes, 2024-11-05) keeps the file right for other tools too.
  const document = new Document(value, { aliasDuplicateObjects: false, compat: 'yaml-1.1' });
  visit(document, {
    Seq(_, list) {
      const text = list.items.map(String).join(', ');
      list.flow = list.items.every(isScalar) && text.length <= SHORT_LIST && !text.includes('\n');
    },
  });
  return document.toString({ lineWidth: LINE_WIDTH, flowCollectionPadding: false });
}
