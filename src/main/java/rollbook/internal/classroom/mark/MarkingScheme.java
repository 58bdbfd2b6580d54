package rollbook.internal.classroom.mark;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.SayPattern;
import rollbook.internal.classroom.worksheet.Exercise;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.Prose;
import rollbook.internal.classroom.worksheet.SheetAllocator;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.GameKeys;
import rollbook.internal.experiment.Revision;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.Statement;

/**
 * What a student's program must do.
 *
 * @param says the lines that it must print
 * @param cases inputs that it is always given; if there are none, they are all chosen
 * @param seconds how long one run may take
 * @param sources the files that were read
 */
public record MarkingScheme(
    Rules game,
    List<SayPattern> says,
    int trials,
    List<Map<String, InputValue>> cases,
    BigDecimal points,
    int seconds,
    List<Source> sources) {
  public static final int MOST_SECONDS = 600;

  private static final int USUAL_SECONDS = 10;
  private static final int MOST_CASES = 20;

  /** The rule file's own {@code say} lines and trials. */
  public static MarkingScheme of(Rules game) {
    return new MarkingScheme(
        game,
        SayPattern.of(game.script().statements()),
        trials(game),
        List.of(),
        BigDecimal.ONE,
        USUAL_SECONDS,
        game.sources());
  }

  /** Reads a marking set-up, or throws a {@link Refusal}. */
  public static MarkingScheme load(Source yaml, Limits limits) {
    Yaml.Fields file =
        Yaml.read(yaml, limits).fields("rules", "trials", "say", "cases", "points", "seconds");
    Rules game = GameKeys.rules(file.require("rules", "koffing.dice"), Rules.Reach.FILES, limits);
    List<Statement> says = new ArrayList<>();
    for (Yaml line : file.get("say").map(Yaml::items).orElse(List.of())) {
      Revision.Written.parse("say \"" + Prose.text(line) + "\"", line.span(), game.script(), limits)
          .forEach(say -> says.add(say.statement()));
      SayPattern.of(says).stream()
          .flatMap(say -> say.slots().stream())
          .filter(slot -> slot.query() == null && !slot.name().equalsIgnoreCase("trials"))
          .forEach(slot -> line.blaming(() -> game.input(slot.name())));
    }
    List<Map<String, InputValue>> cases =
        file.get("cases").isEmpty() ? List.of() : SheetAllocator.candidates(file, game, limits);
    if (cases.size() > MOST_CASES) {
      throw file.require("cases", "")
          .refuse("There are more than the limit of " + MOST_CASES + " cases.");
    }
    long seconds = file.get("seconds").map(Yaml::whole).orElse((long) USUAL_SECONDS);
    if (seconds < 1 || seconds > MOST_SECONDS) {
      throw file.require("seconds", "").refuse("This must be from 1 to " + MOST_SECONDS + ".");
    }
    return new MarkingScheme(
        game,
        SayPattern.of(says.isEmpty() ? game.script().statements() : says),
        file.get("trials").map(Homework::readTrials).orElse(trials(game)),
        cases.stream().map(game::inputs).toList(),
        file.get("points").map(Exercise::points).orElse(BigDecimal.ONE),
        (int) seconds,
        Stream.concat(game.sources().stream(), Stream.of(yaml)).toList());
  }

  private static int trials(Rules game) {
    return (int) Math.min(AnswerKey.MOST_TRIALS, game.book().trials());
  }

  /** The same, with another limit on a run. */
  public MarkingScheme within(int limit) {
    return new MarkingScheme(game, says, trials, cases, points, limit, sources);
  }

  /** The places in the lines that hold an answer, in order. */
  List<SayPattern.Slot> figures() {
    return says.stream()
        .flatMap(say -> say.slots().stream())
        .filter(slot -> slot.query() != null)
        .toList();
  }
}
