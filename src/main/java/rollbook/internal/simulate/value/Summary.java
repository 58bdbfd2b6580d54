package rollbook.internal.simulate.value;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Reading;

/** Packs only the counts and sums that are read of a pool, each in a field of bits. */
public final class Summary implements Packing {
  private static final int MOST_TABULATED = 1 << 12;

  /**
   * A count or a sum of constant faces.
   *
   * @param bias makes this field and those below, though a sum may be negative, borrow nothing
   */
  public record Field(FaceLookup faces, boolean sum, long bias, int shift, long mask, long least) {
    public long read(long pool) {
      return ((pool + bias) >>> shift & mask) + least;
    }
  }

  private final Interval faces;
  private final Map<Reading, Field> fields;
  private final Field[] inOrder;
  private final long[] codes;

  private Summary(Interval faces, Map<Reading, Field> fields) {
    this.faces = faces;
    this.fields = fields;
    this.inOrder = fields.values().toArray(new Field[0]);
    boolean few = Extent.spansAtMost(faces, MOST_TABULATED);
    this.codes = new long[few ? (int) (faces.high() - faces.low()) + 1 : 0];
    Arrays.setAll(codes, i -> compute(faces.low() + i));
  }

  /** Null unless each reading comes from a count or a sum, and they all fit. */
  public static @Nullable Summary of(Extent pool, Collection<Reading> readings) {
    Map<Reading, Field> fields = new LinkedHashMap<>();
    int shift = 0;
    long bias = 0;
    for (Reading read : readings) {
      Reading reading = linear(read, pool.values());
      Faces faces;
      Interval values;
      if (fields.containsKey(reading)) {
        continue;
      } else if (reading instanceof Reading.Count count) {
        faces = count.faces();
        values = new Interval(0, pool.most() * FaceLookup.mostCopies(faces));
      } else if (reading instanceof Reading.Sum sum) {
        faces = sum.faces();
        values = pool.sum().join(Interval.ZERO);
      } else {
        return null;
      }
      int bits = Long.SIZE - Long.numberOfLeadingZeros(values.high() - values.low());
      if (!FaceLookup.isConstant(faces) || !values.isBounded() || shift + bits >= Long.SIZE) {
        return null;
      }
      bias -= values.low() << shift;
      boolean sum = reading instanceof Reading.Sum;
      fields.put(
          reading,
          new Field(FaceLookup.of(faces), sum, bias, shift, (1L << bits) - 1, values.low()));
      shift += bits;
    }
    return new Summary(pool.values(), fields);
  }

  /** For groups of one face and a fixed size, the count that gives them; else the reading. */
  private static Reading linear(Reading reading, Interval faces) {
    if (!(reading instanceof Reading.Groups groups)
        || !(groups.size() instanceof Expr.Const size && size.value() > 0)
        || !FaceLookup.isConstant(groups.faces())
        || !Extent.spansAtMost(faces, MOST_TABULATED)) {
      return reading;
    }
    FaceLookup wanted = FaceLookup.of(groups.faces());
    long[] found =
        LongStream.rangeClosed(faces.low(), faces.high()).filter(f -> wanted.has(f) > 0).toArray();
    return found.length == 1
        ? new Reading.Count(Faces.between(new Expr.Const(found[0]), new Expr.Const(found[0])))
        : groups;
  }

  /** The field of one of its readings; for groups, that of their dice. */
  public Field field(Reading reading) {
    return Objects.requireNonNull(fields.get(linear(reading, faces)));
  }

  /** Whether a pool is simply its one count or sum. */
  public boolean isOneField() {
    return inOrder.length == 1;
  }

  /** Whether a face is its own code. */
  public boolean isSum() {
    return isOneField() && fields.containsKey(Reading.SUM);
  }

  @Override
  public long code(long face) {
    long index = face - faces.low();
    return index >= 0 && index < codes.length ? codes[(int) index] : compute(face);
  }

  private long compute(long face) {
    long code = 0;
    for (Field field : inOrder) {
      code += (field.sum ? face * field.faces.has(face) : field.faces.copies(face)) << field.shift;
    }
    return code;
  }
}
