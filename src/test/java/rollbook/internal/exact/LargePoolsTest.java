package rollbook.internal.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Pools that are too large to list are answered within the budget of a plain run. The answers are
 * Icepool's, or come from a textbook formula.
 */
class LargePoolsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
show chance of wins of 12d6 against 12d6 >= 6 | 1201543700578560725/4738381338321616896
a = 5d10; b = 5d10; show chance of wins of a against b = losses of a against b | 43222967/500000000
left = 11d6 without 11d6; show mean of highest of left | 13072037361238555/2742118830047232
a = 10d6; b = 10d6; show chance of highest of (a without b) > highest of (b without a) | 101442469897835/203119913336832
a = 12d6; b = 10d6; show chance of count of (highest of b) or more in a > count of (highest of a) or more in b | 20497226148890525/43873901280755712
t = highest of [6d6, 4d20]; roll [4d6, 6d20]; show chance of count of (t + 1) or more >= 2 | 1349441102986500509/4586471424000000000
roll 20d10; show mean of count of (highest) | 460279780408050097/200000000000000000
p = 12d10; repeat 3 times; add count of (d10) or more in p to x; end; show mean of x | 99/5
a = 10d10; b = 10d10; for i from 1 to 3; add 1 to w if (i)th highest of a > (i)th highest of b; end; show mean of w | 10157820977135308227/10000000000000000000
roll 9d6; reroll singles once; show chance of largest set = 4 | 26075/69984
roll 12d6; for n in set sizes; add n * n to x if n >= 2; end; show mean of x | 979096867/30233088
deck B = 1 to 49; draw 6 from B as t; shuffle B; draw 6 from B as u; show chance of size of (t without u) = 3 | 8815/499422
deck C = 1 to 13 weight 4; draw 5 from C as a; draw 5 from C as b; show chance of largest set of a > largest set of b | 30120346/116161017
deck C = 1 to 13 weight 4; draw 5 from C as a; draw 5 from C as b; show chance of sum of a > sum of b | 1639627631/3390005190
seen = 0d20; repeat; seen = [seen, d20]; until size of distinct faces of seen = 20; show mean of size of seen | 279175675/3879876
""")
  void fractions(String text, String fraction) {
    assertThat(Solved.exact(text).fraction()).hasToString(fraction);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
show chance of 10d10!!kh5 >= 40 | 0.652816363863
show mean of 6d10!!kl3 | 10.124844711499984
roll 10d10; reroll 1s once; explode 10s into the same die; keep highest 5; show mean of sum | 46.73331532581466
show mean of wins of 4d6!! against 4d6!! | 1.5314487563520112
roll 10d6; n = 1; while largest set < 10; reroll all but most common; add 1 to n; end; show mean of n | 15.294399075548723
seen = 0d365; repeat; seen = [seen, d365]; until a pair in seen; show mean of size of seen | 24.616585894598852
u = 100; v = 100; repeat; subtract 2d6 from v if d20 >= 10; win if v <= 0; subtract d12 from u if d20 >= 9; lose if u <= 0; end; show chance of win | 0.5105808362394236
""")
  void decimals(String text, double value) {
    assertThat(Solved.figure(text).caveat()).isNull();
    assertThat(Solved.exact(text).value()).isCloseTo(value, within(1e-10 * value));
  }
}
