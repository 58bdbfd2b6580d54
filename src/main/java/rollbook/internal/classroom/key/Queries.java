package rollbook.internal.classroom.key;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Revision;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/** Reads, makes and words the questions of an exam. */
public final class Queries {
  private static final Set<Query.Kind> NOT_ONE_NUMBER =
      EnumSet.of(Query.Kind.DISTRIBUTION, Query.Kind.FIRST, Query.Kind.WAYS);

  private Queries() {}

  /** Reads a question with one number, or throws a {@link Refusal} at the origin. */
  public static Revision.Written question(String text, Span origin, Rules game, Limits limits) {
    List<Revision.Written> read = read(text, origin, game, limits);
    if (read.size() != 1
        || !(read.get(0).statement() instanceof Declaration.Show show)
        || NOT_ONE_NUMBER.contains(show.query().kind())) {
      throw Refusal.at(
          "one-number",
          origin,
          "One question whose answer is a single number is needed here.",
          "Write, for example, `chance of win` or `mean of damage`.");
    }
    return read.get(0);
  }

  /** What could follow {@code show}, or else a whole sentence that asks. */
  private static List<Revision.Written> read(String text, Span origin, Rules game, Limits limits) {
    try {
      String line = "show " + text.replaceFirst("(?i)^show\\s+", "");
      return Revision.Written.parse(line, origin, game.script(), limits);
    } catch (Refusal asALine) {
      try {
        return Revision.Written.parse(text, origin, game.script(), limits);
      } catch (Refusal asASentence) {
        throw asALine;
      }
    }
  }

  /** The game's text, with these lines for all that it asks, says and tests. */
  public static Revision.Revised inPlaceOfOwn(
      Rules game, List<Revision.Written> lines, Limits limits) {
    Revision revision = new Revision(game.script(), limits);
    List<Statement> all = game.script().statements();
    // An aim is part of how the game is played.
    Walk.only(all, Declaration.Asking.class).stream()
        .filter(line -> !(line instanceof Declaration.Aim))
        .forEach(revision::remove);
    Walk.only(all, Declaration.ExampleLine.class).forEach(revision::remove);
    lines.forEach(revision::add);
    return revision.apply(game.script().source().name());
  }

  /**
   * Whether it is known how far a simulation of it strays. A mode can jump between distant values.
   */
  static boolean canBeSimulated(Query.Kind kind) {
    return switch (kind) {
      case CHANCE, TIMES, MEAN, VARIANCE, DEVIATION, MEDIAN, PERCENTILE -> true;
      case MODE, DISTRIBUTION, FIRST, WAYS, NUMBER, LEAST, GREATEST, HIGHEST, LOWEST -> false;
    };
  }

  public static Query query(Revision.Written question) {
    return ((Declaration.Show) question.statement()).query();
  }

  public static String wording(Query query) {
    return Wording.of(query, Expression.Name::key);
  }

  public static Query asking(Query.Kind kind, Expression value, @Nullable Expression given) {
    return new Query(kind, null, List.of(value), given, value.span());
  }
}
