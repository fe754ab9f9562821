import { crc32, deflateRawSync } from 'node:zlib';

/** Little-endian fields, each as [bytes, value]. */
function fields(...list) {
  return Buffer.concat(
    list.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/** A zip archive that may hold what no packer would write: any name, any mode, a false `size`. */
export function zip(entries) {
  const [files, directory] = [[], []];
  let offset = 0;
  for (const { name, content = '', mode = 0o100644, size = Buffer.byteLength(content) } of entries) {
    const [path, data] = [Buffer.from(name), deflateRawSync(content)];
    const shared = fields(
      [2, 20],
      [2, 0x800],
      [2, 8],
      [4, 0],
      [4, crc32(content)],
      [4, data.length],
      [4, size],
      [2, path.length],
      [2, 0],
    );
    files.push(Buffer.concat([fields([4, 0x04034b50]), shared, path, data]));
    directory.push(fields([4, 0x02014b50], [2, 0x314]), shared, fields([6, 0], [2, 0], [2, mode], [4, offset]), path);
    offset += files.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, entries.length],
    [2, entries.length],
    [4, listing.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...files, listing, end]);
}
