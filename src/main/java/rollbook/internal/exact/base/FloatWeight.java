package rollbook.internal.exact.base;

/** A weight in floating point. */
public record FloatWeight(double chance) implements Weight {
  @Override
  public Weight plus(Weight other) {
    return other instanceof FloatWeight real
        ? new FloatWeight(chance + real.chance)
        : other.plus(this);
  }

  @Override
  public Weight times(Weight other) {
    return other instanceof FloatWeight real
        ? new FloatWeight(chance * real.chance)
        : other.times(this);
  }

  @Override
  public boolean isZero() {
    return chance == 0;
  }

  @Override
  public long words() {
    return 0;
  }
}
