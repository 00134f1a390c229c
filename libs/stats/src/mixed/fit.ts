import { dot, sum } from '../arithmetic';
import { matrices } from '../packages';
import { shareOf, type Cell, type Share } from './laplace';

export interface Maximum {
  parameters: number[];
  /** One for each problem. */
  shares: Share[];
  /** The inverse of the observed information. */
  covariance: number[][];
}

const MOST_STEPS = 100;
/** On the gain in log-likelihood that one more step promises. */
const TOLERANCE = 1e-8;
/** No parameter moves further in one step, since the likelihood is far from quadratic. */
const LONGEST_STEP = 3;

const logLikelihoodOf = (shares: readonly Share[]): number =>
  sum(shares.map(({ logLikelihood }) => logLikelihood));

function informationOf(shares: readonly Share[], size: number): Float64Array[] {
  const rows = Array.from({ length: size }, () => new Float64Array(size));
  const axes = rows.map((row, axis) => row.with(axis, 1));
  for (const share of shares)
    for (let axis = 0; axis < size; axis++) share.addInformation(axes[axis]!, rows[axis]!);
  return rows;
}

/** Away from a maximum the information may need a ridge to be positive definite (Levenberg 1944). */
function invert(information: Float64Array[]): { inverse: number[][]; ridged: boolean } | null {
  const { CholeskyDecomposition, Matrix } = matrices();
  const size = information.length;
  const symmetric = new Matrix(information).transpose().add(new Matrix(information)).div(2);
  for (let ridge = 0; ridge < 1e12; ridge = Math.max(1e-3, 10 * ridge)) {
    const cholesky = new CholeskyDecomposition(Matrix.eye(size, size, ridge).add(symmetric));
    if (cholesky.isPositiveDefinite())
      return { inverse: cholesky.solve(Matrix.eye(size)).to2DArray(), ridged: ridge > 0 };
  }
  return null;
}

/** Newton's method with step halving. Null if it reaches no maximum. */
export function maximise(problems: readonly Cell[][], start: number[]): Maximum | null {
  const sharesAt = (parameters: number[]): Share[] =>
    problems.map((cells) => shareOf(cells, parameters));
  let parameters = start;
  let shares = sharesAt(start);

  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const score = start.map((_, axis) => sum(shares.map((share) => share.score[axis]!)));
    const inverted = invert(informationOf(shares, start.length));
    if (!inverted) return null;
    const direction = inverted.inverse.map((row) => dot(row, score));
    if (dot(direction, score) < TOLERANCE)
      return inverted.ridged ? null : { parameters, shares, covariance: inverted.inverse };

    const from = parameters;
    const reached = logLikelihoodOf(shares);
    let length = Math.min(1, LONGEST_STEP / Math.max(...direction.map(Math.abs)));
    do {
      if (!(length > 1e-10)) return null;
      parameters = from.map((value, index) => value + length * direction[index]!);
      shares = sharesAt(parameters);
      length /= 2;
      // Near the maximum, a gain can be smaller than the sum's rounding error.
    } while (!(logLikelihoodOf(shares) >= reached - 1e-12 * Math.abs(reached)));
  }
  return null;
}
