// Reads the few parts of JSON Schema that the pages show.
import type { core } from 'zod';
import { code } from './markdown.js';

export type Schema = core.JSONSchema.JSONSchema;

/** Looks through a list, and through a value that may be null. */
function innerOf(schema: Schema): Schema {
  const inner = (schema.items as Schema | undefined) ?? schema.anyOf?.[0];
  return inner ? innerOf(inner) : schema;
}

export const fieldsOf = (schema: Schema): [string, Schema][] =>
  Object.entries((innerOf(schema).properties ?? {}) as Record<string, Schema>);

export const isRequired = (parent: Schema, key: string): boolean =>
  innerOf(parent).required?.includes(key) ?? false;

function rangeOf({ minimum, maximum }: Schema): string {
  if (minimum === undefined) return '';
  const isOpen = maximum === undefined || maximum === Number.MAX_SAFE_INTEGER;
  return isOpen ? `, ${minimum} or more` : `, ${minimum} to ${maximum}`;
}

/** `nameOfObject` is the format's word for a group of keys. */
export function typeOf(schema: Schema, nameOfObject: string): string {
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value) => code(JSON.stringify(value))).join(', ');
  if (schema.anyOf) return schema.anyOf.map((each) => typeOf(each, nameOfObject)).join(' or ');
  if (schema.type === 'array') return 'list';
  if (schema.type === 'object') return nameOfObject;
  return `${[schema.type].flat().join(' or ')}${rangeOf(schema)}`;
}
