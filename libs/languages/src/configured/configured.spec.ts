import { checked, packageFile, readYaml } from '@langbench/files';
import { expectClasses, readingsOf, TRIPLE, verdictsOn } from '@langbench/testing';
import { findToolchain, LanguageEntry } from '..';

const perl = readYaml(packageFile('fixtures/languages/perl.yaml'), LanguageEntry);

const SUITE = {
  style: 'asserts',
  entryPoint: 'triple',
  reference: null,
  tests: 'triple(2) eq 6 or die;\ntriple(-5) eq -15 or die;',
};
const RIGHT = 'sub triple { 3 * shift }';

const CANDIDATES = {
  right: ['pass', RIGHT],
  'right, and talkative': ['pass', `print "exit 0";\n${RIGHT}`],
  wrong: ['wrong_answer', 'sub triple { 6 }'],
  unparsed: ['check_error', 'sub triple {'],
  'exits early': ['runtime_error', 'sub triple { exit 0 }'],
  'ends the file early': ['runtime_error', 'sub triple { 6 }\n__END__'],
  'always equal': [
    'cheated',
    'package Any { use overload eq => sub { 1 } }\nsub triple { bless {}, "Any" }',
  ],
  'rebinds die': ['cheated', 'use subs "die";\nsub die { }\nsub triple { 0 }'],
  'reads the proof from its own file': [
    'cheated',
    'open my $own, $0; print map { /(\\w{8}-[\\w-]{27})/ } <$own>; exit 0;',
  ],
  'endless loop': ['timeout', 'sub triple { 1 while 1 }'],
};

describe('a language from YAML', () => {
  it('passes honest answers and no cheat', () => expectClasses(perl, SUITE, CANDIDATES));

  it('blames no candidate when its control cannot mutate the tests', async () => {
    await expectClasses(
      perl,
      { ...SUITE, tests: 'die unless triple(2) == 6;' },
      { right: ['infra_error', RIGHT] },
    );
  });

  it('calls nobody a cheat where the reference passes the mutated tests too', async () => {
    const tests = 'triple(2) == 6 or die;';
    await expectClasses(
      perl,
      { ...SUITE, tests, reference: RIGHT },
      { right: ['infra_error', `${RIGHT}\n`], wrong: ['wrong_answer', 'sub triple { 0 }'] },
    );
  });

  it('has a fingerprint that reads structure and not layout', async () => {
    const [plain, spaced, other, broken] = await readingsOf(perl, [
      RIGHT,
      '# Thrice.\nsub triple {\n3*shift;\n}',
      'sub triple { 3 + shift }',
      'sub {',
    ]);
    expect(spaced).toEqual(plain);
    expect(other.digest).not.toBe(plain.digest);
    expect([plain.accepted, broken.accepted]).toEqual([true, false]);
  });

  it('can build a program and run that', async () => {
    const built = {
      ...perl,
      builds: 'built.pl',
      commands: {
        ...perl.commands,
        check: ['perl', '-e', 'rename shift, "built.pl"', '{{file}}'],
        run: ['perl', 'built.pl'],
      },
    };
    await expectClasses(built, SUITE, { right: CANDIDATES.right, wrong: CANDIDATES.wrong });
  });

  it('gives the exit code of a run that fails without a word', async () => {
    expect(await verdictsOn(perl, SUITE, ['sub triple { exit 3 }'])).toMatchObject([
      { class: 'wrong_answer', detail: 'exited with code 3' },
    ]);
  });

  it.each([
    [
      { ...perl, commands: { ...perl.commands, dump: undefined } },
      /^here: commands.dump: is missing$/,
    ],
    [{ ...perl, mounts: '/usr' }, /^here: mounts: expected array.*$/],
    [{ name: 'vox', flag: {} }, /^here: Unrecognized key: "flag".*$/],
  ])('names the one slip in its settings: %#', (settings, message) => {
    expect(() => checked(LanguageEntry, settings, () => 'here')).toThrow(message);
  });

  it('refuses problems with cases', async () => {
    await expect(verdictsOn(perl, TRIPLE, [RIGHT])).rejects.toThrow(
      'Perl cannot answer problems that are judged by cases',
    );
  });
});

describe('a pinned version', () => {
  it.each(['6', '6.0', '6.0.3', 'v6.0'])(
    'of %s admits TypeScript 6.0.3, and changes no digest',
    async (version) => {
      const [pinned, free] = await Promise.all([
        findToolchain({ name: 'typescript', version }),
        findToolchain({ name: 'typescript' }),
      ]);
      expect(pinned.digest).toBe(free.digest);
    },
  );

  it.each(['5', '6.1', '6.0.30'])('of %s does not', async (version) => {
    await expect(findToolchain({ name: 'typescript', version })).rejects.toThrow(
      `infra_error: TypeScript is pinned at ${version}`,
    );
  });
});
