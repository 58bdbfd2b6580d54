package rollbook.internal.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

class RatioTest {
  private static final Span SPAN = new Span(Source.of("sum", "sum"), 0, 3);

  private static Ratio ratio(BigFraction value) {
    BigInteger top = value.getNumerator().abs();
    return Ratio.of(value.signum() < 0 ? top.negate() : top, value.getDenominator().abs());
  }

  private static BigFraction random(Random random) {
    int bits = new int[] {3, 30, 32, 63, 64, 200}[random.nextInt(6)];
    BigInteger top = new BigInteger(bits, random);
    BigInteger bottom = new BigInteger(bits, random).setBit(Math.max(0, bits - 20));
    return BigFraction.of(random.nextBoolean() ? top : top.negate(), bottom);
  }

  @Test
  void operatorsAgreeWithTheLibrarysAtEverySize() {
    Map<BinaryOp, BinaryOperator<BigFraction>> meanings =
        Map.of(
            BinaryOp.ADD, BigFraction::add,
            BinaryOp.SUBTRACT, BigFraction::subtract,
            BinaryOp.MULTIPLY, BigFraction::multiply,
            BinaryOp.DIVIDE, BigFraction::divide,
            BinaryOp.MIN, (a, b) -> a.subtract(b).signum() < 0 ? a : b);
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      BigFraction left = random(random);
      BigFraction right = i % 50 == 0 ? left : random(random);
      meanings.forEach(
          (op, meaning) -> {
            if (op != BinaryOp.DIVIDE || right.signum() != 0) {
              assertThat(op.apply(ratio(left), ratio(right), SPAN))
                  .as("%s %s %s", left, op, right)
                  .isEqualTo(ratio(meaning.apply(left, right)));
            }
          });
      BigFraction above = left.subtract(UnaryOp.FLOOR.apply(ratio(left), SPAN).toBig());
      assertThat(above.signum()).isNotNegative();
      assertThat(above.subtract(1).signum()).isNegative();
    }
  }

  private static Ratio valueOf(Expr expr) {
    return expr instanceof Expr.Binary binary
        ? binary.op().apply(valueOf(binary.left()), valueOf(binary.right()), SPAN)
        : Ratio.of(((Expr.Const) expr).value());
  }

  @Test
  void aFractionOfAnySizeCanBeWrittenAsAConstant() {
    Random random = new Random(2);
    for (int i = 0; i < 300; i++) {
      Ratio value = ratio(random(random));
      assertThat(valueOf(ConstantFolder.constant(value, SPAN))).isEqualTo(value);
    }
  }

  private static Ratio power(long top, long bottom, long exponent) {
    return BinaryOp.POWER.apply(new Ratio(top, bottom), Ratio.of(exponent), SPAN);
  }

  @Test
  void thePartsGrowToTheirLimitAndTheValueToThatOfAWholeNumber() {
    assertThat(power(1, 10, 999).bottom()).isEqualTo(BigInteger.TEN.pow(999));
    assertThat(power(-2, 3, -3)).isEqualTo(new Ratio(-27, 8));
    assertThat(power(-1, 1, Long.MIN_VALUE + 1)).isEqualTo(Ratio.of(-1));
    assertThatThrownBy(() -> power(1, 10, 1000)).hasMessageContaining("1,000 digits");
    assertThatThrownBy(() -> power(1, 2, Long.MAX_VALUE)).hasMessageContaining("1,000 digits");
    assertThatThrownBy(() -> power(3, 2, 108)).hasMessageContaining("9,223,372");
    assertThatThrownBy(() -> power(2, 1, 1L << 40)).hasMessageContaining("9,223,372");
    assertThatThrownBy(() -> power(0, 1, -1)).hasMessageContaining("divides by zero");
  }
}
