package rollbook.internal.simulate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Story;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Words;
import rollbook.internal.simulate.plan.TrialListener;
import rollbook.internal.simulate.random.Generator;
import rollbook.internal.simulate.stats.Outcomes;
import rollbook.internal.simulate.value.DeckState;
import rollbook.internal.simulate.value.ListedPool;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Writes down what happens in a trial, whose dice may be forced. */
final class StoryWriter implements TrialListener {
  /** A longer story keeps this many steps of its beginning, and a fifth as many of its end. */
  private static final int OPENING = 500;

  private static final int CLOSING = OPENING / 5;

  private final Words words;
  private final @Nullable ForcedFaces forced;
  private final List<Story.Step> opening = new ArrayList<>();
  private final Deque<Story.Step> closing = new ArrayDeque<>();
  private final Deque<String> values = new ArrayDeque<>();
  private long leftOut;

  StoryWriter(Words words, @Nullable ForcedFaces forced) {
    this.words = words;
    this.forced = forced;
  }

  List<Story.Step> steps() {
    List<Story.Step> steps = new ArrayList<>(opening);
    if (leftOut > 0) {
      String count = leftOut == 1 ? "1 step is" : Limits.grouped(leftOut) + " steps are";
      steps.add(new Story.Told(closing.getFirst().line(), "... " + count + " left out here ..."));
    }
    steps.addAll(closing);
    return steps;
  }

  private void add(Story.Step step) {
    if (opening.size() < OPENING) {
      opening.add(step);
      return;
    }
    closing.addLast(step);
    if (closing.size() > CLOSING) {
      closing.removeFirst();
      leftOut++;
    }
  }

  @Override
  public void rolled(Die die, long sides, ListedPool faces, Wave wave, Span span) {
    int count = faces.size();
    if (count > 0 && !isFixed(die) && !(die instanceof Die.Computed)) {
      String name = name(die, sides);
      String dice =
          die instanceof Die.Custom ? count + " " + name : (count == 1 ? "" : count) + name;
      dice += name.equals("coin") && count > 1 ? "s" : "";
      String why =
          switch (wave) {
            case FIRST -> "";
            case REROLL -> " again";
            case EXTRA -> " more";
          };
      add(new Story.Rolled(span.line(), dice + why, Outcomes.texts(faces, words)));
    }
  }

  private static boolean isFixed(Die die) {
    return die instanceof Die.Numbered numbered
        && numbered.sides() instanceof Expr.Const sides
        && sides.value() == 1;
  }

  private static String name(Die die, long sides) {
    if (die instanceof Die.Custom custom) {
      return custom.name();
    }
    long lowest = ((Die.Numbered) die).lowest();
    if (lowest == -1 && sides == 3) {
      return "dF";
    }
    return lowest == 1 ? "d" + sides : "d(" + lowest + " to " + (lowest + sides - 1) + ")";
  }

  @Override
  public boolean forces(Die die) {
    // A die that stands for other dice, such as 4d6kh3, is forced by forcing those.
    boolean standsForOthers =
        die instanceof Die.Custom custom
            && custom.sides().size() == 1
            && custom.sides().get(0).die() instanceof Die.Computed;
    return forced != null && !standsForOthers && !isFixed(die);
  }

  @Override
  public long forcedFace(Die die, List<Interval> sides, Span span) {
    String name = name(die, sides.get(0).high() - sides.get(0).low() + 1);
    return Objects.requireNonNull(forced).face(sides, name, span);
  }

  @Override
  public void deal(DeckState deck, int count, Generator random, ListedPool into, Span span) {
    if (forced == null) {
      deck.deal(count, random, into);
    }
    while (forced != null && into.size() < count) {
      into.add(forced.card(deck, span));
    }
    if (count > 0) {
      String cards = count + " from " + deck.deck().name();
      add(new Story.Rolled(span.line(), cards, Outcomes.texts(into, words)));
    }
  }

  @Override
  public void value(String text) {
    values.add(text);
  }

  /** The earliest value that has been heard and not yet used. */
  String nextValue() {
    return values.remove();
  }

  @Override
  public void tell(Stmt.Tell tell) {
    // The last values are this line's; any before them wait for a line that called its routine.
    Deque<String> own = new ArrayDeque<>();
    tell.values().forEach(unused -> own.addFirst(values.removeLast()));
    StringBuilder line = new StringBuilder();
    String format = tell.format();
    int from = 0;
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', from)) {
      line.append(format, from, at).append(format.charAt(at + 1) == 's' ? own.remove() : "%");
      from = at + 2;
    }
    add(new Story.Told(tell.span().line(), line.append(format.substring(from)).toString()));
  }
}
