import { createPrivateKey, sign as nodeSign } from 'node:crypto';
import fc from 'fast-check';
import { canonicalJson, canonicalPieces, digestInPieces, digestOf } from '.';
import { generateSecretKey, isIntact, sign, Spelling } from '.';

describe('a value in pieces', () => {
  it('has the spelling and the digest that it has whole', () => {
    const sameAsWhole = (value) => {
      expect([...canonicalPieces(value)].join('')).toBe(canonicalJson(value));
      expect(digestInPieces(value)).toBe(digestOf(value));
    };
    sameAsWhole({ 10: [undefined], 9: {}, absent: undefined, '\u{1F600}': [], '\uFFFD': -0 });
    fc.assert(fc.property(fc.jsonValue({ maxDepth: 7 }), sameAsWhole), { seed: 1 });
  });

  it("has the signature that OpenSSL's Ed25519 gives its bytes", () => {
    const [secret, value] = [generateSecretKey(), { arms: ['é'.repeat(100_000), { n: 1 }] }];
    const pkcs8 = Buffer.from(`302e020100300506032b657004220420${secret}`, 'hex');
    const key = createPrivateKey({ key: pkcs8, format: 'der', type: 'pkcs8' });
    const pieces = [...canonicalPieces(value)].map((piece) => Buffer.from(piece));
    const seal = sign(new Spelling(pieces), secret);
    expect(seal.value).toBe(nodeSign(null, Buffer.concat(pieces), key).toString('hex'));
    expect(sign(value, secret)).toEqual(seal);
    expect(isIntact(value, seal)).toBe(true);
    expect(isIntact(new Spelling(pieces), seal)).toBe(true);
    expect(isIntact(new Spelling(pieces.slice(1)), seal)).toBe(false);
  });
});
