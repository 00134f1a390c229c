import { matcherFor } from './patterns';

const MATCHES = [
  ['layout and commas', 'fn f(a: int, b: str)', 'fn  f (\n a : int ,\n b:str,\n)'],
  [
    'other spellings',
    'fn f() to list[str] { a == "x"; 1.5 }',
    "fn f() -> List[str] { 1.50 a is 'x' }",
  ],
  ['parts in any order, at any depth', 'f { a; b }', 'f { b { c(a) } }'],
  ['a name that stands for one token', 'fn $f() { $f(); }', 'fn go() { go() }'],
  ['a name bound in one part and used in another', '{ let $x; $x += }', '{ let a let b b += 1 }'],
  ['a choice', 'pub $(fn | type) f', 'pub type f'],
  ['an empty choice', 'let $(mut | ) x', 'let x'],
  ['a regular expression', 'return $/^\\d+$/', 'return 42'],
  ['any arguments', 'f(...) g', 'f(a, { b: 1 }) g'],
  ['other decorators in between', '@pure fn f', '@pure @require(n > 0) @fuzz fn f'],
  ['an effect clause', 'fn f() to int', 'fn f() uses net, mcp(search) to int {}'],
  ['a run across blocks', 'fn a ... fn b', 'fn a() {} fn b() {}'],
];

const MISSES = [
  ['a comment', '@pure fn f', '// @pure\nfn f() {}'],
  ['a hash comment', '@pure fn f', '# @pure fn f'],
  ['a string', 'let x', 'import "let x"'],
  ['a longer word', 'fn f', 'fn ff'],
  ['an int for a float', 'x = 2.0', 'x = 2'],
  ['a float for a decimal', 'x = 2.5dec', 'x = 2.5'],
  ['a negation that Vox drops', '@require(done)', '@require(!done)'],
  ['tokens that are not at the top level', 'fn f()', '@auth(fn f()) fn g() {}'],
  ['more than exact brackets hold', 'f(a)', 'f(a, b)'],
  ['another order in exact brackets', 'f(a, b)', 'f(b, a)'],
  ['a missing part', 'f { a; b }', 'f { a } b'],
  ['a name that stands for two tokens', 'fn $f() { $f(); }', 'fn go() { stop() }'],
  ["another function's decorator", '@pure fn f', '@pure fn g() {} fn f() {}'],
  ["another function's body", 'fn f ... { loop; }', 'fn f() {} fn g() { loop {} }'],
  ['an empty file', '$_', ''],
];

describe('a pattern', () => {
  it.each(MATCHES)('allows for %s', (_, pattern, source) => {
    expect(matcherFor(source)(pattern)).toBe(true);
  });

  it.each(MISSES)('is not satisfied by %s', (_, pattern, source) => {
    expect(matcherFor(source)(pattern)).toBe(false);
  });

  it.each(['f(a', 'f)', '{ (a } )', '// nothing'])('is refused when it is %s', (pattern) => {
    expect(() => matcherFor('f(a)')(pattern)).toThrow(`the pattern \`${pattern}\` has`);
  });

  it('gets through a program that matches in very many ways, or nests very deep', () => {
    expect(matcherFor(`{ ${'a '.repeat(2000)}}`)('{ a; a; a; a; a; a; b }')).toBe(false);
    expect(matcherFor('fn a() {}\n'.repeat(10_000))('fn ... fn ... b')).toBe(false);
    expect(matcherFor(`${'{'.repeat(50_000)}a`)('{ a; }')).toBe(true);
  });
});
