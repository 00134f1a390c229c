/** People and spreadsheets spell one value in many ways. Its schema tells which value they mean. */
import { createRequire } from 'node:module';
import type * as Luxon from 'luxon';
import type { z } from 'zod';

const require = createRequire(import.meta.url);

const YES = /^(?:true|yes|y|on|1)$/i;
const NO = /^(?:false|no|n|off|0)$/i;
const NUMBER = /^([+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[+-]?\d+)?)\s?(%?)$/i;
/** 1,234 is a thousand times more in English than in German. */
const AMBIGUOUS_NUMBER = /^[+-]?[1-9]\d{0,2},\d{3}(?!\d)/;
/** With the year first or the month in words. 01/02/2027 could be either of two days. */
const DATE_FORMATS = ['yyyy M d', 'd MMM yyyy', 'd MMMM yyyy', 'MMM d yyyy', 'MMMM d yyyy'];
const MIDNIGHT = /[T ]00:00(?::00(?:\.0+)?)?Z?$/;

function numberIn(text: string): number | undefined {
  const [, digits, percent] = NUMBER.exec(text) ?? [];
  if (digits === undefined || AMBIGUOUS_NUMBER.test(text)) return undefined;
  // Shifted as text, since 1.1 / 100 is not 0.011.
  return Number(digits.replace(',', '.') + (percent && 'e-2'));
}

function dateIn(text: string): string | undefined {
  if (!/\d{4}/.test(text)) return undefined;
  const { DateTime } = require('luxon') as typeof Luxon;
  const words = text.replace(MIDNIGHT, '').replaceAll(/[-/., ]+/g, ' ');
  const dates = DATE_FORMATS.map((form) => DateTime.fromFormat(words, form, { locale: 'en-US' }));
  return dates.find(({ isValid }) => isValid)?.toISODate() ?? undefined;
}

/** A number never becomes text, since 3.10 and 001 have by now lost their zeros. */
function* readingsOf(value: unknown): Generator<unknown> {
  const text = String(value).trim();
  if (YES.test(text) || NO.test(text)) yield YES.test(text);
  if (typeof value !== 'string') return;
  yield numberIn(text);
  yield text;
  if (!/\s/.test(text)) yield* [text.toLowerCase(), text.toUpperCase()];
  yield dateIn(text);
}

function scalar(schema: z.ZodType, value: unknown): unknown {
  if (value === null || schema.validate(value)) return value;
  for (const reading of readingsOf(value))
    if (reading !== undefined && schema.validate(reading)) return reading;
  // One word may stand for a list of one. Several could be one item or many.
  const isList = !/[\s,]/.test(String(value));
  const lists = isList ? [value, ...readingsOf(value)].map((one) => [one]) : [];
  const list = lists.find(([one]) => one !== undefined && schema.validate([one]));
  if (list) return list;
  // A number that is out of range is refused as that, and not as text.
  const [fault] = schema.safeParse(value).error!.issues;
  const wantsNumber = fault?.code === 'invalid_type' && fault.expected === 'number';
  return (wantsNumber ? numberIn(String(value).trim()) : undefined) ?? value;
}

/** `Task ID`, `taskId` and `task_id` are one key. */
export const foldedKey = (key: unknown): string =>
  String(key)
    .toLowerCase()
    .replaceAll(/[\s_-]/g, '');

const keysByShape = new WeakMap<object, Map<string, string>>();

function fields(shape: Record<string, z.ZodType>, value: object): object {
  const keys =
    keysByShape.get(shape) ?? new Map(Object.keys(shape).map((key) => [foldedKey(key), key]));
  keysByShape.set(shape, keys);
  const result: Record<string, unknown> = { ...value };
  for (const [given, item] of Object.entries(value)) {
    const key = Object.hasOwn(shape, given) ? given : keys.get(foldedKey(given));
    if (key === undefined || (key !== given && Object.hasOwn(result, key))) continue;
    const [field, isBlank] = [shape[key]!, item === null || item === ''];
    const isLeftOut = isBlank && !field.validate(item) && field.validate(undefined);
    if (key !== given || isLeftOut) delete result[given];
    if (!isLeftOut) result[key] = respelt(field, item);
  }
  return result;
}

/** As the first option that fits would have it, or else the one that comes nearest. */
function option(def: z.core.$ZodUnionDef & { discriminator?: string }, value: object): unknown {
  const misses: [z.ZodType, unknown][] = [];
  for (const one of def.options as z.ZodType[]) {
    const reading = respelt(one, value);
    if (one.validate(reading)) return reading;
    // One that is not of the value's kind gives it back untouched.
    if (reading !== value) misses.push([one, reading]);
  }
  const faults = misses.map(([one, reading]) => {
    const { issues } = one.safeParse(reading).error!;
    const isAnother = issues.some(({ path }) => def.discriminator && path[0] === def.discriminator);
    return isAnother ? Infinity : issues.length;
  });
  return misses[faults.indexOf(Math.min(...faults))]?.[1] ?? value;
}

/**
 * The value in the schema's own spelling: `"3"` as 3, `yes` as true, `Easy` as `easy`, a blank as
 * left out. What the schema takes as it stands is never changed, and nor is what is in doubt.
 */
export function respelt(type: z.core.$ZodType, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return scalar(type as z.ZodType, value);
  const { def } = (type as z.core.$ZodTypes)._zod;
  if ('innerType' in def) return respelt(def.innerType, value);
  if (def.type === 'pipe') return respelt(def.out, respelt(def.in, value));
  if (def.type === 'union') return option(def, value);
  if (Array.isArray(value))
    return def.type === 'array' ? value.map((item) => respelt(def.element, item)) : value;
  if (def.type === 'object') return fields(def.shape as Record<string, z.ZodType>, value);
  if (def.type !== 'record') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      respelt(def.keyType, key),
      respelt(def.valueType, item),
    ]),
  );
}
