import { typeName, type Signature, type ValueType } from '@langbench/records';
import { z } from 'zod';

const NAME = '[a-z][a-z0-9_]*';
const FORM = new RegExp(`^(${NAME})\\s*\\((.*)\\)\\s*->(.+)$`);
const PARAMETER = new RegExp(`^\\s*(${NAME})\\s*:(.+)$`);

function parseType(text: string): ValueType {
  const name = text.trim();
  if (name === 'int' || name === 'float' || name === 'bool' || name === 'str') return name;
  const element = /^list\[(.+)\]$/.exec(name)?.[1];
  if (element) return { list: parseType(element) };
  throw new Error(`"${name}" is not a type; use int, float, bool, str or list[...]`);
}

function parseSignature(text: string): Signature {
  const [, name, list = '', returns = ''] = FORM.exec(text.trim()) ?? [];
  if (!name) throw new Error('expected the form snake_case(first: int, second: list[str]) -> bool');
  const parameters = (list.trim() ? list.split(',') : []).map((parameter) => {
    const [, label, type = ''] = PARAMETER.exec(parameter) ?? [];
    if (!label) throw new Error(`"${parameter.trim()}" is not of the form snake_case: type`);
    return { name: label, type: parseType(type) };
  });
  return { name, parameters, returns: parseType(returns) };
}

export const SignatureText = z.string().transform((text, context) => {
  try {
    return parseSignature(text);
  } catch (error) {
    context.addIssue((error as Error).message);
    return z.NEVER;
  }
});

const SCALARS = {
  int: Number.isSafeInteger,
  float: Number.isFinite,
  bool: (value: unknown) => typeof value === 'boolean',
  str: (value: unknown) => typeof value === 'string' && value.isWellFormed(),
};

function fits(value: unknown, type: ValueType): boolean {
  if (typeof type === 'string') return SCALARS[type](value);
  return Array.isArray(value) && value.every((item) => fits(item, type.list));
}

function misfit(name: string, value: unknown, type: ValueType): string | undefined {
  if (fits(value, type)) return undefined;
  const hint = type === 'int' ? ' within 2^53' : type === 'str' ? ' in quotes' : '';
  return `${name} must be ${typeName(type)}${hint}, not ${JSON.stringify(value)}`;
}

/** What is wrong with a case's arguments under this signature, or undefined. */
export function argumentsFault(
  args: readonly unknown[],
  { parameters }: Signature,
): string | undefined {
  if (args.length !== parameters.length)
    return `has ${args.length} arguments, and the signature ${parameters.length}`;
  return parameters.map(({ name, type }, index) => misfit(name, args[index], type)).find(Boolean);
}

export function resultFault(value: unknown, { returns }: Signature): string | undefined {
  return misfit('the result', value, returns);
}
