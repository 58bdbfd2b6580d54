package rollbook.internal.simulate.value;

import java.util.Collection;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.End;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Reading;

/**
 * Packs a pool of which only the highest die is read, or only the lowest.
 *
 * @param beyond a face just past the other end of all its faces
 * @param sign 1 for the highest, and -1 for the lowest
 */
public record Extreme(long beyond, long sign) implements Packing {
  /** Null unless that one die is all that is read. */
  public static @Nullable Extreme of(Interval faces, Collection<Reading> readings) {
    if (readings.size() == 1
        && readings.iterator().next() instanceof Reading.Rank rank
        && rank.place() == 1
        && Extent.spansAtMost(faces, 1L << 62)) {
      return rank.end() == End.HIGHEST
          ? new Extreme(faces.low() - 1, 1)
          : new Extreme(faces.high() + 1, -1);
    }
    return null;
  }

  @Override
  public long code(long face) {
    return (face - beyond) * sign;
  }

  @Override
  public long join(long pool, long other) {
    return pool - ((pool - other) & ((pool - other) >> 63));
  }

  public long face(long pool) {
    return (beyond + pool * sign) & (-pool >> 63);
  }
}
