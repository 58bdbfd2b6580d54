package rollbook.internal.classroom.worksheet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.classroom.key.AnswerForm;
import rollbook.internal.classroom.key.AnswerForm.Notation;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.Queries;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Revision;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Spelling;
import rollbook.internal.spreadsheet.TypedText;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Wording;

/** One of a worksheet's questions, as the teacher wrote it. */
public final class Exercise {
  private static final int MOST_DECIMALS = 12;
  private static final int MOST_LINES = 30;
  private static final Map<String, Notation> FORMS =
      new TreeMap<>(
          Map.of(
              "decimal",
              Notation.DECIMAL,
              "percentage",
              Notation.PERCENTAGE,
              "fraction",
              Notation.FRACTION,
              "lowest terms",
              Notation.LOWEST_TERMS));

  private final int number;
  private final int keyAt;
  private final Prose ask;
  private final Yaml answer;
  private final Revision.@Nullable Written question;
  private final @Nullable Prose modelAnswer;
  private final List<Function<Map<String, InputValue>, String>> choices = new ArrayList<>();
  private final AnswerForm form;
  private final BigDecimal points;
  private final int lines;
  private final Revision.@Nullable Written diagram;

  /**
   * @param keyAt how many of the questions before it have a key
   */
  Exercise(Yaml item, int number, int keyAt, Prose.Reader prose, Limits limits) {
    Yaml.Fields fields =
        item.fields(
            "ask",
            "answer",
            "written",
            "form",
            "decimals",
            "choices",
            "points",
            "space",
            "diagram");
    this.number = number;
    this.keyAt = keyAt;
    this.ask = prose.read(fields.require("ask", "How likely is a win?"));
    this.modelAnswer = fields.get("written").map(prose::read).orElse(null);
    this.answer = fields.get("written").orElseGet(() -> fields.require("answer", "chance of win"));
    this.points = fields.get("points").map(Exercise::points).orElse(BigDecimal.ONE);
    this.lines =
        fields
            .get("space")
            .map(value -> upTo(value, MOST_LINES))
            .orElse(modelAnswer == null ? 0 : 3);
    this.diagram =
        fields.get("diagram").map(value -> diagram(value, prose.game(), limits)).orElse(null);
    if (modelAnswer != null) {
      refuseAny(fields, "a written question", "answer", "form", "decimals", "choices");
      this.question = null;
      this.form = AnswerForm.FREE;
      return;
    }
    prose.warnIfCut(answer, false);
    if (answer.text().matches("(?is)compare\\s.*")) {
      refuseAny(fields, "a `compare`", "form", "decimals");
      this.question = comparison(fields, prose, limits);
      this.form = new AnswerForm(Notation.CHOICE, null);
    } else {
      refuseAny(fields, "a question whose answer is a number", "choices");
      this.question = Queries.question(answer.text(), answer.span(), prose.game(), limits);
      this.form = form(fields, Queries.query(question).kind(), prose.trials() != null);
    }
  }

  private static void refuseAny(Yaml.Fields fields, String what, String... keys) {
    for (String key : keys) {
      if (fields.get(key).isPresent()) {
        throw fields
            .get(key)
            .get()
            .refuse("`" + key + "` has no use in " + what + ".", "Take it out.");
      }
    }
  }

  private static Revision.Written diagram(Yaml value, Rules game, Limits limits) {
    if (!value.text().matches("(?i)(tree|sample space)\\b.*")) {
      throw value.refuse(
          "A diagram is a `tree` or a `sample space`.",
          "For example: `tree`, `tree of two heads`, `sample space of sum`.");
    }
    return Revision.Written.parse("show " + value.text(), value.span(), game.script(), limits)
        .get(0);
  }

  /** Reads a number of points, such as 2 or 0.5. */
  public static BigDecimal points(Yaml value) {
    if (!value.text().matches("\\d{1,4}([.,]\\d{1,2})?")) {
      throw value.refuse("A number of points is needed here, such as 2 or 0.5.");
    }
    return new BigDecimal(value.text().replace(',', '.'));
  }

  private static int upTo(Yaml value, int most) {
    if (value.whole() < 0 || value.whole() > most) {
      throw value.refuse("This must be from 0 to " + most + ".");
    }
    return (int) value.whole();
  }

  /** Asks for the first chance less the second, whose sign is the answer. */
  private Revision.Written comparison(Yaml.Fields fields, Prose.Reader prose, Limits limits) {
    List<Revision.Written> read =
        Revision.Written.parse(answer.text(), answer.span(), prose.game().script(), limits);
    if (read.size() != 1 || !(read.get(0).statement() instanceof Declaration.Compare compare)) {
      throw answer.refuse(
          "One comparison is needed here.", "Write `compare sum = 9 versus sum = 10`.");
    }
    List<Expression> events = List.of(compare.first(), compare.second());
    if (fields.get("choices").isPresent()) {
      Yaml own = fields.get("choices").get();
      if (own.items().size() != 2) {
        throw own.refuse(
            "`choices` words the two events that are compared, so it needs two texts.");
      }
      own.items().forEach(choice -> choices.add(prose.read(choice)::with));
    } else {
      events.forEach(
          event -> choices.add(inputs -> Wording.of(event, name -> spelled(name, inputs))));
    }
    choices.add(inputs -> "They are equally likely");
    String difference =
        events.stream()
            .map(event -> "(if " + Wording.of(event) + " then 1 otherwise 0)")
            .collect(Collectors.joining(" - "));
    return Queries.question("mean of " + difference, answer.span(), prose.game(), limits);
  }

  private static String spelled(Expression.Name name, Map<String, InputValue> inputs) {
    return inputs.entrySet().stream()
        .filter(input -> input.getKey().equalsIgnoreCase(name.text()))
        .map(input -> input.getValue().toString())
        .findFirst()
        .orElse(name.text());
  }

  private AnswerForm form(Yaml.Fields fields, Query.Kind kind, boolean simulated) {
    if (kind == Query.Kind.TIMES && !simulated) {
      throw answer.refuse(
          "`times` counts simulated trials, and this worksheet sets none.",
          "Add a line such as `trials: 1000`, or ask for `chance of`.");
    } else if (kind == Query.Kind.TIMES) {
      refuseAny(fields, "a count", "form", "decimals");
    }
    Integer decimals = fields.get("decimals").map(value -> upTo(value, MOST_DECIMALS)).orElse(null);
    Yaml named = fields.get("form").orElse(null);
    if (named == null) {
      return new AnswerForm(decimals == null ? Notation.ANY : Notation.DECIMAL, decimals);
    }
    Notation notation = FORMS.get(TypedText.words(named.text()));
    if (notation == null) {
      List<String> forms = List.copyOf(FORMS.keySet());
      throw named.refuse(
          "`" + named.text() + "` is not a form of answer.",
          Spelling.didYouMean(
              named.text(),
              forms,
              "The forms are "
                  + String.join(", ", forms)
                  + ". For the accuracy, add `decimals: 2`."));
    } else if (notation == Notation.PERCENTAGE && kind != Query.Kind.CHANCE) {
      throw named.refuse("Only a chance can be asked for as a percentage.");
    } else if (notation.isFraction() && simulated) {
      throw named.refuse(
          "A fraction is marked exactly, which a simulation cannot meet.",
          "Take out `trials`, or ask for a decimal.");
    } else if (notation.isFraction()) {
      refuseAny(fields, "a fraction", "decimals");
    }
    return new AnswerForm(notation, decimals);
  }

  /** Counted from 1. */
  public int number() {
    return number;
  }

  public Prose ask() {
    return ask;
  }

  /** The {@code answer} as it is written, or what a written question's answer should say. */
  public String answer() {
    return modelAnswer == null ? answer.text() : modelAnswer.text();
  }

  /** Whether its answer is this question's. */
  public boolean asks(Query query) {
    return question != null
        && Queries.wording(Queries.query(question)).equals(Queries.wording(query));
  }

  /** Whether it is answered only by filling in a diagram. */
  public boolean needsPaper() {
    return isWritten() && diagram != null;
  }

  public boolean isWritten() {
    return question == null;
  }

  /** The line that asks the rules; null for a written question. */
  Revision.@Nullable Written question() {
    return question;
  }

  AnswerKey key(Solution solution, @Nullable Integer trials) {
    return answer.blaming(() -> AnswerKey.of(solution, trials, form));
  }

  /** Its key on a sheet; null for a written question. */
  public @Nullable AnswerKey key(StudentSheet sheet) {
    return isWritten() ? null : sheet.keys().get(keyAt);
  }

  /** For a comparison: the first event, the second, and neither. Otherwise none. */
  public List<String> choices(StudentSheet sheet) {
    return choices.stream().map(choice -> choice.apply(sheet.inputs())).toList();
  }

  /** The right answer as a student would give it. */
  public String rightAnswer(StudentSheet sheet) {
    AnswerKey key = key(sheet);
    if (key == null) {
      return Objects.requireNonNull(modelAnswer).with(sheet.inputs());
    }
    return key.shown() + (choices.isEmpty() ? "" : ": " + choices(sheet).get(key.choice()));
  }

  public BigDecimal points() {
    return points;
  }

  /** The line that asks for the tree or grid to fill in. */
  Optional<Revision.Written> diagram() {
    return Optional.ofNullable(diagram);
  }

  /** How many lines of room the sheet leaves. */
  int lines() {
    return lines;
  }
}
