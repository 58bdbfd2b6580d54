package rollbook.internal.exact.base;

import org.jspecify.annotations.Nullable;

/** A chance with the first moment, or the first two, of a number that is kept out of the state. */
public final class MomentWeight implements Weight {
  private final Weight[] parts;

  public MomentWeight(Weight... parts) {
    this.parts = parts;
  }

  /** The certain step of adding an amount. */
  public static MomentWeight adding(Weight amount, Weight one, int orders) {
    return orders == 2
        ? new MomentWeight(one, amount)
        : new MomentWeight(one, amount, amount.times(amount));
  }

  @Override
  public Weight plus(Weight other) {
    Weight[] sum = parts.clone();
    for (int power = 0; power < other.orders(); power++) {
      sum[power] = sum[power].plus(other.moment(power));
    }
    return new MomentWeight(sum);
  }

  @Override
  public Weight times(Weight other) {
    Weight[] product = new Weight[parts.length];
    for (int power = 0; power < parts.length; power++) {
      product[power] = parts[power].times(other.moment(0));
    }
    if (other instanceof MomentWeight that) {
      product[1] = product[1].plus(parts[0].times(that.parts[1]));
      if (parts.length > 2) {
        Weight cross = parts[1].times(that.parts[1]);
        product[2] = product[2].plus(cross.plus(cross)).plus(parts[0].times(that.parts[2]));
      }
    }
    return new MomentWeight(product);
  }

  @Override
  public @Nullable Weight cancelling(RationalWeight other) {
    Weight[] quotient = new Weight[parts.length];
    for (int power = 0; power < parts.length; power++) {
      Weight part = parts[power].cancelling(other);
      if (part == null) {
        return null;
      }
      quotient[power] = part;
    }
    return new MomentWeight(quotient);
  }

  @Override
  public double chance() {
    return parts[0].chance();
  }

  @Override
  public boolean isZero() {
    return parts[0].isZero();
  }

  @Override
  public long words() {
    return parts.length * (parts[parts.length - 1].words() + 8);
  }

  @Override
  public int orders() {
    return parts.length;
  }

  @Override
  public Weight moment(int power) {
    return parts[power];
  }
}
