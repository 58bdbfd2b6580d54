package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;

/** Packs only the counts and sums that are read of a pool, each in a field of bits. */
final class Summary implements Packing {
  private static final int MOST_TABULATED = 1 << 12;

  /**
   * A count or a sum. It is {@code ((packed + bias) >>> shift & mask) + least}.
   *
   * @param reading a count or a sum of constant faces
   */
  record Field(Reading reading, FaceSet faces, int shift, long mask, long least) {}

  private final Bounds faces;
  private final List<Field> fields;
  private final long[] codes;

  private Summary(Bounds faces, List<Field> fields) {
    this.faces = faces;
    this.fields = fields;
    this.codes =
        new long[faces.spansAtMost(MOST_TABULATED) ? (int) (faces.high() - faces.low()) + 1 : 0];
    Arrays.setAll(codes, i -> compute(faces.low() + i));
  }

  /** Null unless each reading comes from a count or a sum, and they all fit. */
  static @Nullable Summary of(Bounds pool, List<Reading> readings) {
    Set<Reading> linear = new LinkedHashSet<>();
    for (Reading reading : readings) {
      linear.add(reading instanceof Reading.Groups groups ? countOf(groups, pool) : reading);
    }
    List<Field> fields = new ArrayList<>();
    int shift = 0;
    for (Reading reading : linear) {
      Faces faces;
      Bounds values;
      if (reading instanceof Reading.Count count) {
        faces = count.faces();
        values = Bounds.of(0, pool.size() * FaceSet.mostCopies(faces));
      } else if (reading instanceof Reading.Sum sum) {
        faces = sum.faces();
        values = pool.sumOf(pool.size());
      } else {
        return null;
      }
      int bits = Long.SIZE - Long.numberOfLeadingZeros(values.high() - values.low());
      if (!FaceSet.isConstant(faces) || !values.fits() || shift + bits >= Long.SIZE) {
        return null;
      }
      fields.add(new Field(reading, new FaceSet(faces), shift, (1L << bits) - 1, values.low()));
      shift += bits;
    }
    return new Summary(pool, fields);
  }

  /** The count that gives the groups, if they are of one face and a fixed size; else the groups. */
  private static Reading countOf(Reading.Groups groups, Bounds pool) {
    if (!(groups.size() instanceof Expr.Const size && size.value() > 0)
        || !FaceSet.isConstant(groups.faces())
        || !pool.spansAtMost(MOST_TABULATED)) {
      return groups;
    }
    long[] wanted =
        LongStream.rangeClosed(pool.low(), pool.high())
            .filter(new FaceSet(groups.faces())::has)
            .toArray();
    return wanted.length == 1
        ? new Reading.Count(Faces.between(new Expr.Const(wanted[0]), new Expr.Const(wanted[0])))
        : groups;
  }

  /** The field of one of its readings; for groups, that of their dice. */
  Field field(Reading reading) {
    Reading linear = reading instanceof Reading.Groups groups ? countOf(groups, faces) : reading;
    return fields.stream().filter(field -> field.reading().equals(linear)).findAny().orElseThrow();
  }

  /** What makes each field, though a sum may be negative, borrow nothing from the next. */
  long bias() {
    return fields.stream().mapToLong(field -> -field.least() << field.shift()).sum();
  }

  /** Whether a pool is simply its sum, and so a face is its own code. */
  boolean isSum() {
    return fields.size() == 1 && fields.get(0).reading().equals(Reading.SUM);
  }

  @Override
  public long code(long face) {
    long index = face - faces.low();
    return index >= 0 && index < codes.length ? codes[(int) index] : compute(face);
  }

  private long compute(long face) {
    long code = 0;
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      long copies = field.faces().copies(face);
      code +=
          (field.reading() instanceof Reading.Sum ? face * Math.min(copies, 1) : copies)
              << field.shift();
    }
    return code;
  }
}
