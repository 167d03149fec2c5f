import * as z from 'zod';
import { checkFileSchema } from '../src/config/schema.js';
import { envelopeSchema } from '../src/receipt/signature.js';
import { receiptSchema } from '../src/model/receipt.js';

// Editors know draft 7 best. As input, a key that has a default is optional.
const OPTIONS = { target: 'draft-7', io: 'input' } as const;

/** The published JSON Schemas, by file name. */
export const SCHEMAS = {
  'checks.schema.json': {
    title: 'Countercheck check file',
    ...z.toJSONSchema(checkFileSchema, OPTIONS),
  },
  'receipt.schema.json': {
    title: 'Countercheck receipt',
    ...z.toJSONSchema(
      receiptSchema.unwrap().extend({ signature: envelopeSchema.optional() }),
      OPTIONS,
    ),
  },
};
