import { InputError, type Signature, type Value, type ValueType } from '@langbench/records';
import type { Language, Writer } from './language';

/** How a language spells types, values and a function's first line. */
export interface Notation {
  types: Record<Extract<ValueType, string>, string>;
  listType(element: string): string;
  parameter(name: string, type: string): string;
  declaration(name: string, parameters: string, returns: string): string;
  opening: string;
  bool(value: boolean): string;
  str(value: string): string;
  list(items: string): string;
}

/** The spellings that most languages share. */
export const COMMON_NOTATION = {
  parameter: (name: string, type: string): string => `${name}: ${type}`,
  opening: ' {',
  bool: (value: boolean): string => String(value),
  str: (value: string): string => JSON.stringify(value),
  list: (items: string): string => `[${items}]`,
};

/** Digits with a point and no exponent, which every language reads as the same float. */
const PLAIN_DECIMAL = { useGrouping: false, maximumSignificantDigits: 17 } as const;

function floatLiteral(value: number): string {
  const digits = /e/.test(String(value))
    ? value.toLocaleString('en-US', PLAIN_DECIMAL)
    : String(value);
  return digits.includes('.') ? digits : `${digits}.0`;
}

export function typeIn(notation: Notation, type: ValueType): string {
  return typeof type === 'string'
    ? notation.types[type]
    : notation.listType(typeIn(notation, type.list));
}

export function parametersIn(notation: Notation, { parameters }: Signature): string {
  return parameters
    .map(({ name, type }) => notation.parameter(name, typeIn(notation, type)))
    .join(', ');
}

export function writing(notation: Notation): Writer {
  function literal(value: Value, type: ValueType): string {
    if (typeof type !== 'string') {
      return notation.list((value as Value[]).map((item) => literal(item, type.list)).join(', '));
    }
    if (typeof value === 'string') return notation.str(value);
    if (typeof value === 'boolean') return notation.bool(value);
    return type === 'float' ? floatLiteral(value as number) : String(value);
  }
  return {
    literal,
    opening: notation.opening,
    declaration: (signature) =>
      notation.declaration(
        signature.name,
        parametersIn(notation, signature),
        typeIn(notation, signature.returns),
      ),
  };
}

/** A call's arguments as source text, without the brackets. */
export function argumentsIn(writer: Writer, signature: Signature, args: readonly Value[]): string {
  return signature.parameters
    .map(({ type }, index) => writer.literal(args[index]!, type))
    .join(', ');
}

export function writerOf({ writer, title }: Language): Writer {
  if (writer) return writer;
  throw new InputError(
    `${title} can answer only problems whose tests are written in it, not problems with cases`,
  );
}

/** The code that an answer continues, up to where the function's body begins. */
export function stubFor(language: Language, signature: Signature): string {
  const writer = writerOf(language);
  return `${writer.declaration(signature)}${writer.opening}\n`;
}
