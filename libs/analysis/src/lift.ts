import { groupsOf, type Cell, type Lift, type Synopsis } from '@langbench/records';
import { comparePaired } from '@langbench/stats';
import { countsOf, stratumOf } from './cells';
import { passAt1, planOf } from './plan';

/** `contextSizes` is in characters, by arm. */
export function liftOf(
  { cells, preregistration: { analysis } }: Synopsis,
  contextSizes: ReadonlyMap<string, number>,
): Lift[] {
  const overC0 = (cell: Cell, c0: Cell | undefined) =>
    c0?.complete && cell.complete && cell !== c0
      ? (comparePaired(countsOf(cell), countsOf(c0), planOf(analysis))?.difference ?? null)
      : null;
  return groupsOf(cells, (cell) => [
    cell.arm.model,
    cell.arm.language,
    cell.tier,
    cell.contaminated,
  ])
    .filter((group) => group.length > 1)
    .map((group) => {
      const c0 = group.find(({ arm }) => arm.condition === 'C0');
      return {
        model: group[0].arm.model,
        language: group[0].arm.language,
        ...stratumOf(group[0]),
        conditions: group
          .toSorted((a, b) => (a.arm.condition < b.arm.condition ? -1 : 1))
          .map((cell) => ({
            condition: cell.arm.condition,
            context_characters: contextSizes.get(cell.arm.id)!,
            pass_at_1: passAt1(countsOf(cell).values(), analysis),
            over_c0: overC0(cell, c0),
          })),
      };
    });
}
