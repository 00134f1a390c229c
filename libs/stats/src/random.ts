import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { binomialPmf } from './distributions';

const { floor } = Math;

/** Gives numbers spread evenly over [0, 1). */
export type Random = () => number;

export function seeded(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // The first outputs of a small seed are far from random.
  generator.jump();
  return () => uniformFloat64(generator);
}

/**
 * Draws the successes in n trials, by inversion, searching outwards from the mode (Kemp 1986) in
 * about √n steps. The mode's chance costs more than the search, so it is kept for each n.
 */
export function binomialDraws(p: number, random: Random): (n: number) => number {
  const odds = p / (1 - p);
  const chancesOfMode = new Map<number, number>();
  return (n) => {
    if (p === 1) return n;
    const mode = floor((n + 1) * p);
    let below = chancesOfMode.get(n);
    if (below === undefined) chancesOfMode.set(n, (below = binomialPmf(mode, n, p)));
    let above = below;
    let rest = random() - below;
    for (let step = 1; rest >= 0 && below + above > 0; step++) {
      above *= (odds * (n - mode - step + 1)) / (mode + step);
      if ((rest -= above) < 0) return mode + step;
      below *= step > mode ? 0 : (mode - step + 1) / (odds * (n - mode + step));
      if ((rest -= below) < 0) return mode - step;
    }
    return mode;
  };
}
