/** The fields that the contracts share. In a document an integer is a bigint, and a float a number. */
import { z } from 'zod';

export const Name = z.string().min(1, 'must not be empty');
export const EvidenceClass = z.enum(['synthetic', 'observed']);

export const Integer = z
  .bigint({
    error: ({ input }) =>
      input === undefined ? undefined : 'must be an integer, with no point, exponent or quotes',
  })
  .meta({ type: 'integer' });

export function whole(least: number, most = Number.MAX_SAFE_INTEGER) {
  const error = `must be from ${least} to ${most}`;
  return z
    .codec(Integer, z.number({ error }).min(least, error).max(most, error), {
      decode: Number,
      encode: BigInt,
    })
    .meta({ minimum: least, maximum: most });
}

/** A number that may be written with or without a point. */
export function real(schema: z.ZodNumber) {
  return z.preprocess((value) => (typeof value === 'bigint' ? Number(value) : value), schema);
}

/** An object whose keys are ids. `z.record` would lose one that is called `__proto__`. */
export function keyed<T>(value: z.ZodType<T>) {
  const { $schema: _, ...each } = z.toJSONSchema(value, { io: 'input', unrepresentable: 'any' });
  const object = z.custom<object>(
    (given) => typeof given === 'object' && given !== null && !Array.isArray(given),
    'must be an object',
  );
  return z
    .codec(object, z.map(z.string(), value), {
      decode: (given) => new Map(Object.entries(given)),
      encode: (map) => Object.fromEntries(map),
    })
    .meta({ type: 'object', additionalProperties: each });
}
