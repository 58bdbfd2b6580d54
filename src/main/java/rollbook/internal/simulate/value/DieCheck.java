package rollbook.internal.simulate.value;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Die;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/**
 * Refuses a die that cannot be rolled: one with too few or too many sides, or that never stops. A
 * visit gives faces that the die can show, an even and an odd one between any two edges at which a
 * suffix starts or stops to apply; or none, if its faces are computed and so unknown.
 */
public final class DieCheck implements Die.Visitor<List<Long>> {
  private final List<Long> edges = new ArrayList<>();
  private final long[] slots;
  private final Span span;
  private final Limits limits;

  private DieCheck(long[] slots, Span span, Limits limits) {
    this.slots = slots;
    this.span = span;
    this.limits = limits;
  }

  public static void check(Die die, long[] slots, Span span, Limits limits) {
    die.accept(new DieCheck(slots, span, limits));
  }

  @Override
  public List<Long> visitNumbered(Die.Numbered die) {
    long sides = die.sides().valueIn(slots);
    Fault.checkSides(sides, span, limits);
    List<Long> faces = new ArrayList<>();
    for (int i = -1; i < edges.size(); i++) {
      for (int step = 0; step <= 2; step++) {
        long face = (i < 0 ? die.lowest() : edges.get(i)) + step;
        if (die.lowest() <= face && face <= die.lowest() + sides - 1) {
          faces.add(face);
        }
      }
    }
    return faces;
  }

  @Override
  public List<Long> visitComputed(Die.Computed die) {
    return List.of();
  }

  @Override
  public List<Long> visitCustom(Die.Custom die) {
    List<List<Long>> sides = die.sides().stream().map(side -> side.die().accept(this)).toList();
    return sides.contains(List.of()) ? List.of() : sides.stream().flatMap(List::stream).toList();
  }

  @Override
  public List<Long> visitClamped(Die.Clamped die) {
    edges.add(die.least());
    edges.add(die.most());
    return die.die().accept(this).stream()
        .map(face -> Math.min(Math.max(face, die.least()), die.most()))
        .toList();
  }

  @Override
  public List<Long> visitRerolled(Die.Rerolled die) {
    return die.once() ? die.die().accept(this) : stopping(die.die(), die.faces());
  }

  @Override
  public List<Long> visitExploding(Die.Exploding die) {
    return die.limit() != null ? die.die().accept(this) : stopping(die.die(), die.faces());
  }

  private List<Long> stopping(Die die, Faces again) {
    for (Faces.Range range : again.ranges()) {
      edges.add(range.low().valueIn(slots));
      edges.add(range.high().valueIn(slots));
    }
    List<Long> faces = die.accept(this);
    List<Long> stopping = faces.stream().filter(face -> again.copies(face, slots) == 0).toList();
    if (stopping.isEmpty() && !faces.isEmpty()) {
      throw Fault.endlessDie(span);
    }
    return stopping;
  }
}
