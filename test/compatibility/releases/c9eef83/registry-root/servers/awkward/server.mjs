import { createInterface } from 'node:readline';

// Raw text, because JSON.stringify would reorder the integer-like keys, and round or respell the numbers.
const TOOLS = String.raw`[
  { "name": "plain", "inputSchema": { "type": "object" } },
  { "name": "keys", "title": "Clés", "description": "Keys that sort differently by code unit, code point and locale.",
    "inputSchema": { "type": "object", "required": ["😀", "z", "10", "～", "é", "9", "Z"], "properties": {
      "😀": { "type": "string" }, "～": { "type": "string" }, "é": { "type": "string" }, "e\u0301": { "type": "string" },
      "z": { "type": "string" }, "Z": { "type": "string" }, "10": { "type": "string" }, "9": { "type": "string" },
      "-1": { "type": "string" }, "01": { "type": "string" } } } },
  { "name": "numbers", "description": "Numbers that have several spellings, or no exact double.",
    "inputSchema": { "type": "object", "properties": {
      "id": { "type": "integer", "maximum": 9007199254740993, "minimum": -0 },
      "ratio": { "type": "number", "maximum": 1e21, "multipleOf": 0.1, "minimum": 1E-7, "default": 1.0 },
      "mixed": { "enum": [10, "b", 9, null, "B", true, 1.50, { "b": 1, "a": [2, 1] }, [2, 1], "😀", "～"] } } } },
  { "name": "Text", "description": "A \"quote\", a \/ slash, a\ttab and\na new line.",
    "annotations": { "title": "Text", "readOnlyHint": true, "openWorldHint": false },
    "_meta": { "example.com/counted": ["b", "a"] },
    "inputSchema": { "type": "object", "title": "Input", "required": ["title", "description"], "properties": {
      "title": { "type": "string", "description": "A property named like a keyword.", "examples": ["b", "a"] },
      "description": { "$ref": "#/$defs/side" },
      "enum": { "type": "object", "default": { "required": ["b", "a"], "enum": [2, 1], "title": "Data, not a schema" } } },
      "$defs": { "side": { "anyOf": [{ "enum": ["south", "north"] }, { "type": ["null", "boolean"] }] } } },
    "outputSchema": { "type": "object", "required": ["ok", "at"], "properties": {
      "ok": { "type": "boolean" }, "at": { "type": "string", "description": "When." } } } }
]`.replaceAll('\n', '');

const RESULTS = {
  initialize: '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"awkward","version":"1"}}',
  'tools/list': `{"tools":${TOOLS}}`,
  ping: '{}',
};

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method } = JSON.parse(line);
  if (id === undefined) return;
  const answer = RESULTS[method] ? `"result":${RESULTS[method]}` : '"error":{"code":-32601,"message":"Method not found"}';
  process.stdout.write(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},${answer}}\n`);
});
