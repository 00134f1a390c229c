import { COMMON_NOTATION, type Notation } from '../notation';
import { quoted } from './strings';

export const notation: Notation = {
  ...COMMON_NOTATION,
  types: { int: 'i64', float: 'f64', bool: 'bool', str: 'String' },
  listType: (element) => `Vec<${element}>`,
  declaration: (name, parameters, returns) => `fn ${name}(${parameters}) -> ${returns}`,
  str: (value) => `String::from(${quoted(value)})`,
  list: (items) => `vec![${items}]`,
};
