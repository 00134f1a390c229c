import fc from 'fast-check';
import { binomialDraws, clusterBootstrap, passAtK, passRate, seeded } from '.';

const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const RESAMPLING = { confidence: 0.95, replicates: 2000, seed: 1 };

describe('pass@k', () => {
  it('equals the ratio of binomial coefficients', () => {
    const size = fc.integer({ min: 1, max: 60 });
    const draws = size.chain((n) =>
      fc.tuple(fc.constant(n), fc.nat(n), fc.integer({ min: 1, max: n })),
    );
    fc.assert(
      fc.property(draws, ([n, c, k]) => {
        expect(passAtK(n, c, k)).toBeCloseTo(1 - choose(n - c, k) / choose(n, k), 10);
      }),
      { seed: 1 },
    );
  });

  it.each([
    [1, 1],
    [5, 0.2],
    [10, 0.1],
    [20, 0.05],
  ])('with one pass in %d is 1 at k = n, and %d at k = 1', (n, atOne) => {
    expect([passAtK(n, 1, n), passAtK(n, 1, 1)]).toEqual([1, atOne]);
  });

  it('does not overflow where the coefficients would', () => {
    expect(passAtK(10_000, 1, 5000)).toBeCloseTo(0.5, 12);
  });

  it('refuses a k above n', () => {
    expect(() => passAtK(5, 5, 6)).toThrow('at least 6 samples');
  });
});

describe("an arm's rate", () => {
  const attempts = (passed, problems, n = 1) =>
    Array.from({ length: problems }, (_, index) => ({ n, passed: Number(index < passed) }));

  // From statsmodels' proportion_confint.
  it.each([
    [0, 24, 0.95, 0, 0.1379762047],
    [1, 31, 0.95, 0.005717221525, 0.1619410516],
    [81, 164, 0.95, 0.4184045402, 0.5696794528],
    [140, 164, 0.99, 0.7688671705, 0.9109468787],
    [10, 10, 0.9, 0.7870580299, 1],
  ])("has Wilson's interval for %d of %d attempts", (passed, problems, confidence, low, high) => {
    expect(passRate(attempts(passed, problems), { ...RESAMPLING, confidence, k: 1 })).toEqual({
      point: passed / problems,
      low: expect.closeTo(low, 9),
      high: expect.closeTo(high, 9),
    });
  });

  it('is resampled where problems have several samples', () => {
    const rates = attempts(20, 50, 4).map(({ passed }) => passed / 2);
    expect(passRate(attempts(20, 50, 4), { ...RESAMPLING, k: 2 })).toMatchObject({
      low: expect.closeTo(clusterBootstrap(rates, RESAMPLING).low, 9),
    });
  });

  it('is null where no problem has k samples', () => {
    expect(passRate(attempts(1, 2), { ...RESAMPLING, k: 2 })).toBeNull();
  });
});

describe('a binomial draw', () => {
  it.each([
    [0, 0.3],
    [5, 0],
    [5, 0.02],
    [5, 0.97],
    [40, 0.5],
  ])('from %d trials at %d gives each count its chance', (n, p) => {
    const [times, steps] = [Array(n + 1).fill(0), 10_000];
    for (let step = 0; step < steps; step++) times[binomialDraws(p, () => step / steps)(n)]++;
    expect(times.map((count) => count / steps)).toEqual(
      times.map((_, k) => expect.closeTo(choose(n, k) * p ** k * (1 - p) ** (n - k), 3)),
    );
  });

  it('holds up where the chance of no pass underflows', () => {
    expect(binomialDraws(0.5, seeded(1))(100_000) / 100_000).toBeCloseTo(0.5, 2);
  });
});

describe('the cluster bootstrap', () => {
  const rates = Array.from({ length: 400 }, (_, index) => Number(index < 320));

  it('agrees with the normal interval on many problems', () => {
    const { point, low, high } = clusterBootstrap(rates, RESAMPLING);
    const margin = 1.96 * Math.sqrt((0.8 * 0.2) / 400);
    expect(point).toBe(0.8);
    expect(low).toBeCloseTo(0.8 - margin, 2);
    expect(high).toBeCloseTo(0.8 + margin, 2);
  });

  it("agrees with SciPy's percentile bootstrap at the expanded level", () => {
    const skewed = Array.from({ length: 30 }, (_, index) => ((index ** 2 % 11) / 10) ** 2);
    const { low, high } = clusterBootstrap(skewed, { ...RESAMPLING, replicates: 100_000 });
    expect(Math.abs(low - 0.13567)).toBeLessThan(0.001);
    expect(Math.abs(high - 0.34133)).toBeLessThan(0.001);
  });

  it('is no surer for one stray pass than for none', () => {
    const none = Array(100).fill(0);
    expect(clusterBootstrap(none.with(0, 0.1), RESAMPLING).high).toBeGreaterThan(
      clusterBootstrap(none, RESAMPLING).high,
    );
  });

  it('is fixed by its seed', () => {
    const spread = rates.map((rate, index) => rate / (index + 1));
    expect(clusterBootstrap(spread, RESAMPLING)).toEqual(clusterBootstrap(spread, RESAMPLING));
    expect(clusterBootstrap(spread, { ...RESAMPLING, seed: 2 })).not.toEqual(
      clusterBootstrap(spread, RESAMPLING),
    );
  });

  it('claims no certainty when every problem scores the same', () => {
    expect(clusterBootstrap(Array(24).fill(0), RESAMPLING)).toEqual({
      point: 0,
      low: 0,
      high: expect.closeTo(0.1425, 4),
    });
    expect(clusterBootstrap([1], RESAMPLING)).toEqual({
      point: 1,
      low: expect.closeTo(0.025, 9),
      high: 1,
    });
  });
});
