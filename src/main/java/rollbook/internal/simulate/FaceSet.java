package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;

/** A set of faces whose ends are known, for as long as the slots that it names stay as they are. */
final class FaceSet {
  private static final long EVENS = 0x5555555555555555L;
  private static final long[] NO_SLOTS = {};

  private final Faces faces;
  private final long[] slots;

  /** A bit for each of the faces 0 to 63 that is in the set. */
  private final long small;

  /** Whether the faces that are listed are just those from {@link #low} to {@link #high}. */
  private final boolean oneRange;

  private final long low;
  private final long high;

  FaceSet(Faces faces, long[] slots) {
    this.faces = faces;
    this.slots = slots;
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
    this.low = from;
    this.high = to;
    this.oneRange =
        faces.ranges().size() <= 1 && !faces.evens() && !faces.odds() && faces.words().isEmpty();
    this.small = faces.negated() ? ~bits : bits;
  }

  /** For faces that name no slot. */
  FaceSet(Faces faces) {
    this(faces, NO_SLOTS);
  }

  /** The constructor, for compiled code to call. */
  static FaceSet in(Faces faces, long[] slots) {
    return new FaceSet(faces, slots);
  }

  /** The most times that one die can count. */
  static int mostCopies(Faces faces) {
    int most = 1;
    for (int copies : faces.words().values()) {
      most = Math.max(most, copies);
    }
    return faces.negated() ? 1 : most;
  }

  /** The slots that the ends of the set name. */
  static List<Expr.Load> slotsOf(Faces faces) {
    List<Expr.Load> loads = new ArrayList<>();
    for (Faces.Range range : faces.ranges()) {
      if (range.low() instanceof Expr.Load load) {
        loads.add(load);
      }
      if (range.high() instanceof Expr.Load load) {
        loads.add(load);
      }
    }
    return loads;
  }

  static boolean isConstant(Faces faces) {
    return slotsOf(faces).isEmpty();
  }

  int copies(long face) {
    if (oneRange) {
      int outside = (int) (Arithmetic.less(face, low) | Arithmetic.less(high, face));
      return faces.negated() ? outside : 1 - outside;
    }
    return (face & ~63L) == 0 ? (int) (small >>> face) & 1 : faces.copies(face, slots);
  }

  boolean has(long face) {
    return copies(face) != 0;
  }
}
