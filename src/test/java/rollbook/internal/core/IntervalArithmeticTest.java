package rollbook.internal.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IntervalArithmeticTest {
  private static List<Interval> smallIntervals() {
    List<Interval> all = new ArrayList<>();
    for (int low = -3; low <= 3; low++) {
      for (int high = low; high <= 3; high++) {
        all.add(new Interval(low, high));
      }
    }
    return all;
  }

  private static double plainly(BinaryOp op, double left, double right) {
    return switch (op) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case FLOOR_DIVIDE -> Math.floor(left / right);
      case MOD -> left - right * Math.floor(left / right);
      case POWER -> right == Math.floor(right) ? Math.pow(left, right) : Double.NaN;
      case MIN -> Math.min(left, right);
      case MAX -> Math.max(left, right);
      case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST -> left < right ? 1 : 0;
    };
  }

  @ParameterizedTest
  @EnumSource(BinaryOp.class)
  void everyResultLiesWithinItsBounds(BinaryOp op) {
    List<String> outside = new ArrayList<>();
    for (double step : new double[] {1, 0.25}) {
      for (Interval left : smallIntervals()) {
        for (Interval right : smallIntervals()) {
          Interval bounds = left.apply(op, right, step == 1);
          for (double x = left.low(); x <= left.high(); x += step) {
            for (double y = right.low(); y <= right.high(); y += step) {
              double result = plainly(op, x, y);
              if (Double.isFinite(result) && (result < bounds.low() || result > bounds.high())) {
                outside.add(x + ", " + y + " gives " + result + ", outside " + bounds);
              }
            }
          }
        }
      }
    }
    assertThat(outside).isEmpty();
  }

  @Test
  void aBoundThatIsLostStaysLost() {
    Interval positive = new Interval(1, Long.MAX_VALUE);
    assertThat(positive.apply(BinaryOp.SUBTRACT, Interval.of(5)))
        .isEqualTo(new Interval(-4, Long.MAX_VALUE));
    assertThat(positive.apply(BinaryOp.FLOOR_DIVIDE, Interval.of(2)))
        .isEqualTo(new Interval(0, Long.MAX_VALUE));
    assertThat(Interval.of(1L << 40).apply(BinaryOp.MULTIPLY, new Interval(-(1L << 40), 1)))
        .isEqualTo(new Interval(Long.MIN_VALUE, 1L << 40));
  }
}
