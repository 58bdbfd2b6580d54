package rollbook.internal.simulate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Story;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** A hand that writes down what happens, and whose dice may be forced. */
final class TellingHand extends Hand {
  /** A longer story keeps this many steps of its beginning, and a fifth as many of its end. */
  private static final int OPENING = 500;

  private static final int CLOSING = OPENING / 5;
  private static final int MOST_FACES = 100;

  private final Words words;
  private final @Nullable ForcedFaces forced;
  private final List<Story.Step> opening = new ArrayList<>();
  private final Deque<Story.Step> closing = new ArrayDeque<>();
  private long leftOut;

  TellingHand(Words words, @Nullable ForcedFaces forced) {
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
  Pool roll(Interpreter trial, Die die, int count, Wave wave, Span span) {
    Pool faces = super.roll(trial, die, count, wave, span);
    if (count > 0 && !isFixed(die) && !(die instanceof Die.Computed)) {
      String name = name(trial, die);
      String dice =
          die instanceof Die.Custom ? count + " " + name : (count == 1 ? "" : count) + name;
      dice += name.equals("coin") && count > 1 ? "s" : "";
      String why = wave == Wave.FIRST ? "" : wave == Wave.REROLL ? " again" : " more";
      add(new Story.Rolled(span.line(), dice + why, texts(faces)));
    }
    return faces;
  }

  private static boolean isFixed(Die die) {
    return die instanceof Die.Numbered numbered
        && numbered.sides() instanceof Expr.Const sides
        && sides.value() == 1;
  }

  private static String name(Interpreter trial, Die die) {
    if (!(die instanceof Die.Numbered numbered)) {
      return ((Die.Custom) die).name();
    }
    long sides = numbered.sides().valueIn(trial.slots());
    long lowest = numbered.lowest();
    if (lowest == -1 && sides == 3) {
      return "dF";
    }
    return lowest == 1 ? "d" + sides : "d(" + lowest + " to " + (lowest + sides - 1) + ")";
  }

  @Override
  long face(Interpreter trial, Die die, Span span) {
    // A die that stands for other dice, such as 4d6kh3, is forced by forcing those.
    boolean standsForOthers =
        die instanceof Die.Computed
            || (die instanceof Die.Custom custom
                && custom.sides().size() == 1
                && custom.sides().get(0).die() instanceof Die.Computed);
    return forced == null || standsForOthers || isFixed(die)
        ? super.face(trial, die, span)
        : forced.face(trial, die, name(trial, die), span);
  }

  @Override
  Pool draw(Interpreter trial, Pile pile, int count, Span span) {
    Pool cards =
        forced == null ? super.draw(trial, pile, count, span) : forced.cards(pile, count, span);
    if (count > 0) {
      add(new Story.Rolled(span.line(), count + " from " + pile.deck().name(), texts(cards)));
    }
    return cards;
  }

  @Override
  void tell(Interpreter trial, Stmt.Tell tell) {
    StringBuilder line = new StringBuilder();
    String format = tell.format();
    Iterator<Shown> values = tell.values().iterator();
    int from = 0;
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', from)) {
      line.append(format, from, at);
      line.append(format.charAt(at + 1) == 's' ? text(trial, values.next()) : "%");
      from = at + 2;
    }
    add(new Story.Told(tell.span().line(), line.append(format.substring(from)).toString()));
  }

  String text(Interpreter trial, Shown shown) {
    Expr value = shown.value();
    if (value.type() == Type.POOL) {
      Pool pool = trial.pool(value);
      return pool.size() == 0 ? "nothing" : String.join(", ", texts(pool));
    }
    return value.type() == Type.FRACTION
        ? trial.fraction(value).toString()
        : Outcomes.of(trial.whole(value), shown.style(), words).text();
  }

  private List<String> texts(Pool pool) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < Math.min(pool.size(), MOST_FACES); i++) {
      texts.add(Outcomes.text(pool.get(i), words));
    }
    if (pool.size() > MOST_FACES) {
      texts.add("and " + Limits.grouped(pool.size() - MOST_FACES) + " more");
    }
    return texts;
  }
}
