package rollbook.internal.exact.base;

/** A weight in floating point. */
public record Real(double chance) implements Weight {
  @Override
  public Weight plus(Weight other) {
    return other instanceof Real real ? new Real(chance + real.chance) : other.plus(this);
  }

  @Override
  public Weight times(Weight other) {
    return other instanceof Real real ? new Real(chance * real.chance) : other.times(this);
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
