import { canonicalJson, generateSecretKey, publicKeyOf, sign, Spelling } from '@langbench/records';
import { signedBundle } from '@langbench/testing';
import { openBundle, seal } from '.';
import { assertFits } from './bundle';
import { valueOf } from './spelling';

const key = generateSecretKey();
const trusted = [{ name: 'ci', key: publicKeyOf(key) }];
// Too little to be a run, so the schema's complaint shows that the signature was accepted.
const arms = [{ 'a"]': ['},{\\'] }, []];
const run = { arms, published_at: '2030-01-01T12:00:00.000Z', text: 'é\n\uFFFD/', n: 100 };
const SIGNATURE_ACCEPTED = /is missing/;
const bytes = signedBundle(run, key);
const text = bytes.toString();

function faultOf(content, keys = trusted) {
  try {
    openBundle(Buffer.from(content), 'b.json', keys);
  } catch (error) {
    return error;
  }
  throw new Error('it opened');
}

describe('a bundle', () => {
  it('is refused with any one byte changed, dropped or added', () => {
    expect(faultOf(bytes).message).toMatch(SIGNATURE_ACCEPTED);
    const edits = [...bytes].flatMap((byte, at) =>
      [[byte ^ 0x20], [byte + 1], [], [byte, 0x20]].map((others) =>
        Buffer.concat([bytes.subarray(0, at), Buffer.from(others), bytes.subarray(at + 1)]),
      ),
    );
    expect(edits.filter((edit) => faultOf(edit).name !== 'CheckFailure').map(String)).toEqual([]);
  });

  it.each([
    ['a repeated key', text.replace('"n":', '"n":1,"n":')],
    ['keys in another order', JSON.stringify(seal(run, key).bundle)],
    ['another spelling of a number', text.replace(':100,', ':1e2,')],
    ['an escape', text.replace('é', '\\u00e9')],
    ['half of a surrogate pair', text.replace('é', '\\ud800')],
    ['a broken character', Buffer.from(bytes.toString('hex').replace('efbfbd', 'ff'), 'hex')],
    ['a key beside the signed ones', text.replace(/}$/, ',"z":1}')],
    ['a key in the signature', text.replace(/}}$/, ',"z":1}}')],
    ['a last newline', `${text}\n`],
  ])('is refused with %s, which parsing would hide', (_, content) => {
    expect(faultOf(content).message).toBe('b.json: has been changed since it was signed');
  });

  it('is refused in another spelling, even if that is what was signed', () => {
    const content = text.replace('"n":', '"n":1,"n":').replace(/,"signature".*/, '');
    const signature = sign(new Spelling([Buffer.from(`${content}}`)]), key);
    expect(faultOf(`${content},"signature":${canonicalJson(signature)}}`).message).toBe(
      'b.json: has been changed since it was signed',
    );
  });

  it.each([[arms], [[]], [[1]]])('with the arms %j is the canonical JSON of its value', (some) => {
    const { bundle, pieces } = seal({ ...run, arms: some }, key);
    expect(String(Buffer.concat(pieces))).toBe(canonicalJson(bundle));
    expect(valueOf(Buffer.concat(pieces))).toEqual(bundle);
  });

  it('counts under a retired key only if it was signed before', () => {
    const under = (retired) => faultOf(bytes, [{ ...trusted[0], retired }]).message;
    expect(under('2030-01-02')).toMatch(SIGNATURE_ACCEPTED);
    expect(under('2030-01-01T12:30:00+01:00')).toContain('a key of ci that was retired at');
  });

  it('that could not be read back is not made', () => {
    const megabyte = Buffer.alloc(2 ** 20);
    assertFits(Array(1999).fill(megabyte));
    expect(() => assertFits(Array(2000).fill(megabyte))).toThrow(
      'The run takes 2000 MB, and a bundle must be under 2000 MB',
    );
  });

  it('from a newer release is refused as that', () => {
    expect(faultOf('{"format":"langbench-bundle/12"}').message).toBe(
      'b.json: has format version 12, and this langbench knows only up to 1. Upgrade langbench',
    );
  });
});
