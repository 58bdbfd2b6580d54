package rollbook.internal.simulate.value;

import java.util.HashMap;
import java.util.Map;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;

/**
 * A set of faces whose ends are known, for as long as the slots that it names stay as they are.
 *
 * @param small a bit for each of the faces 0 to 63 that is in the set
 * @param oneRange whether the faces that are listed are just those from low to high
 */
@SuppressWarnings("ArrayRecordComponent") // The JIT compiler takes a record's parts as constants.
public record FaceLookup(
    Faces faces, long[] slots, long small, boolean oneRange, long low, long high) {
  private static final long EVENS = 0x5555555555555555L;

  /** For faces that name no slot. */
  public static FaceLookup of(Faces faces) {
    return of(faces, new long[0]);
  }

  public static FaceLookup of(Faces faces, long[] slots) {
    long bits = (faces.evens() ? EVENS : 0) | (faces.odds() ? ~EVENS : 0);
    long from = 1;
    long to = 0;
    for (int i = 0; i < faces.ranges().size(); i++) {
      from = faces.ranges().get(i).low().valueIn(slots);
      to = faces.ranges().get(i).high().valueIn(slots);
      if (from <= to && from <= 63 && to >= 0) {
        bits |= (-1L << Math.max(from, 0)) & (-1L >>> (63 - Math.min(to, 63)));
      }
    }
    boolean oneRange =
        faces.ranges().size() <= 1 && !faces.evens() && !faces.odds() && faces.words().isEmpty();
    return new FaceLookup(faces, slots, faces.negated() ? ~bits : bits, oneRange, from, to);
  }

  /** The most times that one die can count. */
  public static int mostCopies(Faces faces) {
    return faces.negated() ? 1 : faces.words().values().stream().reduce(1, Math::max);
  }

  /** A count of the dice that show the faces, each once however many of the words it has. */
  public static Reading.Count diceShowing(Faces faces) {
    Map<Long, Integer> once = new HashMap<>(faces.words());
    once.replaceAll((face, copies) -> Math.min(copies, 1));
    return new Reading.Count(
        new Faces(faces.ranges(), faces.evens(), faces.odds(), once, faces.negated()));
  }

  public static boolean isConstant(Faces faces) {
    return faces.ranges().stream().allMatch(FaceLookup::isConstant);
  }

  public static boolean isConstant(Faces.Range range) {
    return range.low() instanceof Expr.Const && range.high() instanceof Expr.Const;
  }

  public int copies(long face) {
    if (oneRange) {
      int outside = (int) (Branchless.less(face, low) | Branchless.less(high, face));
      return faces.negated() ? outside : 1 - outside;
    }
    return (face & ~63L) == 0 ? (int) (small >>> face) & 1 : faces.copies(face, slots);
  }

  /** 1 if the face is in the set, and else 0. */
  public int has(long face) {
    return Math.min(copies(face), 1);
  }
}
