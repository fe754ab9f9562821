// Validates each registry that its parent names, with the built library. The parent sets the memory cap.
import { validate } from '../../dist/index.js';

process.on('message', (root) => process.send(validate({ root }).diagnostics));
