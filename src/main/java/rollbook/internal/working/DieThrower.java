package rollbook.internal.working;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.core.Die;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Span;

/** Throws a die one stage at a time. Each method gives the faces that join the pool. */
final class DieThrower implements Die.Visitor<List<Long>> {
  private static final int MOST_FACES = 1000;

  private final PathInterpreter frame;
  private final Replay replay;
  private final String name;
  private final Span span;

  /** A face of a die that is thrown in one stage, or else the die that gives it. */
  record Side(long face, @Nullable Die die, BigInteger weight) {}

  /** The name is that of a variable which holds just this die, or is empty. */
  DieThrower(PathInterpreter frame, Replay replay, String name, Span span) {
    this.frame = frame;
    this.replay = replay;
    this.name = name;
    this.span = span;
  }

  long once(Die die) {
    return die.accept(this).get(0);
  }

  @Override
  public List<Long> visitNumbered(Die.Numbered die) {
    long count = frame.whole(die.sides());
    Fault.checkSides(count, span, frame.limits());
    // The sides are listed only when the stage is first met, not on each replay.
    return List.of(die.lowest() + (count == 1 ? 0 : replay.pick(() -> stage(die, sides(die)))));
  }

  @Override
  public List<Long> visitComputed(Die.Computed die) {
    return List.of(frame.whole(die.face()));
  }

  @Override
  public List<Long> visitCustom(Die.Custom die) {
    return land(die, replay.sides.computeIfAbsent(die, this::sides));
  }

  @Override
  public List<Long> visitClamped(Die.Clamped die) {
    return List.of(Math.max(die.least(), Math.min(die.most(), once(die.die()))));
  }

  @Override
  public List<Long> visitRerolled(Die.Rerolled die) {
    List<Side> sides = die.once() ? List.of() : sides(die.die());
    if (!sides.isEmpty() && sides.stream().allMatch(side -> side.die() == null)) {
      // Rolling again until a face is allowed is one throw of a die with only those faces.
      return land(
          die.die(),
          sides.stream().filter(side -> !frame.shows(die.faces(), side.face())).toList());
    }
    long face = once(die.die());
    for (boolean again = true; again && frame.shows(die.faces(), face); again = !die.once()) {
      replay.step();
      face = once(die.die());
    }
    return List.of(face);
  }

  @Override
  public List<Long> visitExploding(Die.Exploding die) {
    return explode(once(die.die()), die);
  }

  List<Long> explode(long first, Die.Exploding die) {
    long limit = die.limit() == null ? Long.MAX_VALUE : frame.whole(die.limit());
    List<Long> faces = new ArrayList<>(List.of(first));
    for (long shown = first; faces.size() <= limit && frame.shows(die.faces(), shown); ) {
      Fault.checkCount(faces.size(), span, frame.limits());
      shown = once(die.die());
      faces.add(die.penetrating() ? shown - 1 : shown);
    }
    return die.compound() ? List.of(PoolReader.sum(faces, span)) : faces;
  }

  private List<Long> land(Die die, List<Side> sides) {
    if (sides.isEmpty()) {
      throw Fault.endlessDie(span);
    }
    Side side = sides.get(sides.size() == 1 ? 0 : replay.pick(() -> stage(die, sides)));
    return List.of(side.die() == null ? side.face() : once(side.die()));
  }

  /** The faces of a plain die or of the user's own; any other die is its only side. */
  private List<Side> sides(Die die) {
    List<Die.Side> shares =
        die instanceof Die.Custom custom
            ? custom.sides()
            : List.of(new Die.Side(die, BigInteger.ONE));
    List<Side> sides = new ArrayList<>();
    for (Die.Side share : shares) {
      if (share.die() instanceof Die.Numbered range) {
        long count = frame.whole(range.sides());
        if (count > MOST_FACES - sides.size()) {
          throw replay.tooLarge(
              "a die has more than the limit of " + Figures.count(MOST_FACES) + " faces");
        }
        BigInteger weight =
            die instanceof Die.Custom
                ? share.weight().divide(BigInteger.valueOf(count))
                : BigInteger.ONE;
        LongStream.range(0, count)
            .forEach(at -> sides.add(new Side(range.lowest() + at, null, weight)));
      } else {
        sides.add(new Side(0, share.die(), share.weight()));
      }
    }
    return sides;
  }

  private Stage stage(Die die, List<Side> sides) {
    List<Stage.Option> options = new ArrayList<>();
    for (Side side : sides) {
      options.add(
          new Stage.Option(
              side.die() == null ? frame.text(side.face()) : "side " + (options.size() + 1),
              side.weight()));
    }
    String own =
        die instanceof Die.Custom custom
            ? custom.name()
            : die instanceof Die.Numbered plain && plain.lowest() == 1
                ? "d" + frame.whole(plain.sides())
                : "die";
    return new Stage(name.isEmpty() ? own : name, options);
  }
}
