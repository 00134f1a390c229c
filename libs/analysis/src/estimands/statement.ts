/** What may be said of an effect, in a sentence. */
import { points, signed, type Effect, type Stratum } from '@langbench/records';
import { tierName } from '../words';

const short = (p: number): string =>
  p < 1e-4 ? p.toExponential(1) : `${Number(p.toPrecision(2))}`;

function conclusion({ finding, difference, floor, mixed, p_adjusted, alpha }: Effect): string {
  if (floor === null) return 'unresolved, since so few problems can resolve no difference';
  if (Math.abs(difference.point) < floor)
    return `unresolved, being under the floor of ${points(floor)} points`;
  if (mixed && 'reason' in mixed) return `unresolved, since ${mixed.reason}`;
  const test = `adjusted p ${short(p_adjusted!)} against alpha ${short(alpha)}`;
  if (finding !== 'unresolved') return `${finding}, with ${test}`;
  return p_adjusted! > alpha || alpha === 0
    ? `unresolved, with ${test}`
    : 'unresolved, since the mixed model finds the other sign';
}

export function statementOf(effect: Effect, stratum: Stratum): string {
  const { problems, rate_a, rate_b, difference } = effect;
  const rates = `${points(rate_a)}% against ${points(rate_b)}%`;
  const scope = `${problems} ${tierName(stratum)} problem${problems === 1 ? '' : 's'}`;
  const interval = `[${signed(difference.low)}, ${signed(difference.high)}]`;
  return `${rates} on ${scope}, or ${signed(difference.point)} points ${interval}: ${conclusion(effect)}.`;
}
