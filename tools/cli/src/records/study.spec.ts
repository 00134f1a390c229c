import { packageFile, readText } from '@langbench/files';
import { points, signed } from '@langbench/records';
import { replay } from '@langbench/campaign';
import { benchFiles, folderWith, langbench } from '@langbench/testing';

// Users keep bundles. No change may stop these from opening.
const inStudy = (name) => packageFile('examples', 'study', name);
const BUNDLES = ['first', 'second'].map((name) => inStudy(`${name}.bundle.json.gz`));

describe("the study's bundles", () => {
  it('score again to every figure that the manual gives for a claim', () => {
    const effects = BUNDLES.map((file) => replay(file, [inStudy('trusted-keys.yaml')]))
      .flatMap(({ report }) => report.estimands)
      .flatMap(({ claims }) => claims.map(({ effect }) => effect));
    const rows = effects.map(({ rate_a, rate_b, difference: { point, low, high }, floor }) =>
      [
        `${points(rate_a)}%, ${points(rate_b)}%`,
        `${signed(point)} [${signed(low)}, ${signed(high)}]`,
        points(floor),
      ].join(),
    );
    const shown = readText(packageFile('docs', 'study.md'))
      .match(/^\| E\d .*/gm)
      .map((row) =>
        row
          .split(/ *\| */)
          .slice(3, 6)
          .join(),
      );
    expect(rows).toHaveLength(9);
    expect(shown).toEqual(rows);
  });

  it('enter a new store whole', async () => {
    const trust = { 'trusted-keys.yaml': readText(inStudy('trusted-keys.yaml')) };
    const cwd = folderWith({ ...benchFiles('http://127.0.0.1:1'), ...trust });
    expect(await langbench(['import', ...BUNDLES], { cwd })).toMatchObject({ exitCode: 0 });
    const rowsOf = async (table) =>
      (await langbench(['export', table, '--format', 'jsonl'], { cwd })).stdout.split('\n');
    expect(await rowsOf('sample')).toHaveLength(2600);
    expect(await rowsOf('repair')).toHaveLength(762);
  });
});
