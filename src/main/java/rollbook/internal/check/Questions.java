package rollbook.internal.check;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.Piece;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Wording;

/** Lowers what is asked about the trials: shows, comparisons, sayings and expectations. */
final class Questions {
  private static final int MOST_SAMPLES = 10_000;
  private static final Set<Query.Kind> SEVERAL_NUMBERS =
      EnumSet.of(Query.Kind.DISTRIBUTION, Query.Kind.FIRST, Query.Kind.WAYS);

  final List<Question> all = new ArrayList<>();
  final List<Lowered.Saying> sayings = new ArrayList<>();
  final List<Lowered.Expectation> expectations = new ArrayList<>();
  int shown;

  private final Frame frame;
  private final Values values;
  private final Constants constants;
  private final List<Stmt> trial;
  private final int diceInTrial;

  /** By wording, so that a saying quotes the very figure that is shown. */
  private final Map<String, Integer> places = new HashMap<>();

  Questions(Frame frame, List<Stmt> trial) {
    this.frame = frame;
    this.values = frame.values;
    this.constants = new Constants(frame.lowering);
    this.trial = trial;
    this.diceInTrial = frame.dicePlaces;
  }

  void lower(List<Declaration> lines) {
    for (Declaration line : lines) {
      if (line instanceof Declaration.Show show) {
        frame.attempt(() -> add(show.query(), show.label()));
      } else if (line instanceof Declaration.Compare compare) {
        frame.attempt(() -> all.add(compare(compare)));
      }
    }
    shown = all.size();
    for (Declaration line : lines) {
      if (line instanceof Declaration.Say say) {
        List<Lowered.Part> parts = new ArrayList<>();
        say.pieces().forEach(piece -> frame.attempt(() -> parts.add(part(piece))));
        sayings.add(new Lowered.Saying(parts));
      } else if (line instanceof Declaration.Expect expect) {
        frame.attempt(() -> expectations.add(expectation(expect)));
      }
    }
  }

  private int add(Query query, @Nullable String label) {
    all.add(question(query, label));
    places.putIfAbsent(Wording.of(query, Name::key), all.size() - 1);
    return all.size() - 1;
  }

  /** A name as the file first spells it. */
  private String spelled(Name name) {
    Outline outline = frame.lowering.outline;
    Declaration.InputLine input = outline.input(name);
    Declaration.Named declared = outline.declared.get(name.key());
    return frame.names.getOrDefault(
        name.key(),
        input != null
            ? input.name().text()
            : declared != null ? declared.name().text() : name.key());
  }

  Question question(Query query, @Nullable String label) {
    Expr given = query.given() == null ? null : values.truth(query.given());
    return new Question(
        label != null ? label : Wording.of(query, this::spelled), ask(query), given, query.span());
  }

  private Question.Ask ask(Query query) {
    Expression value = query.values().get(0);
    return switch (query.kind()) {
      case CHANCE -> new Question.Chance(values.truth(value));
      case TIMES -> new Question.Times(values.truth(value));
      case MEAN -> new Question.Mean(values.number(value));
      case VARIANCE, DEVIATION ->
          new Question.Spread(values.number(value), query.kind() == Query.Kind.DEVIATION);
      case MEDIAN -> new Question.Quantile(values.number(value), BigFraction.of(1, 2), true);
      case PERCENTILE ->
          new Question.Quantile(
              values.number(value), share(Objects.requireNonNull(query.number())), false);
      case MODE -> new Question.Mode(values.number(value));
      case DISTRIBUTION -> new Question.Distribution(columns(query));
      case FIRST ->
          new Question.First(samples(Objects.requireNonNull(query.number())), columns(query));
      case WAYS -> ways(query);
    };
  }

  private List<Shown> columns(Query query) {
    List<Shown> columns = new ArrayList<>();
    for (Expression value : query.values()) {
      columns.add(values.of(value).shown(Wording.of(value, this::spelled), value.span()));
    }
    return columns;
  }

  private BigFraction share(Expression percentile) {
    BigFraction share = constants.value(percentile).divide(100);
    if (share.signum() < 0
        || share.subtract(1).signum() > 0
        || (percentile instanceof Expression.Literal literal && literal.percent())) {
      throw Refusal.at(
          "percentile",
          percentile.span(),
          "A percentile is a plain number from 0 to 100.",
          "Write, for example, `percentile 90 of sum`.");
    }
    return share;
  }

  private int samples(Expression count) {
    BigFraction value = constants.value(count);
    if (!value.getDenominator().equals(BigInteger.ONE)
        || value.signum() <= 0
        || value.subtract(MOST_SAMPLES).signum() > 0) {
      throw Refusal.at(
          "limit",
          count.span(),
          "`first` lists a whole number of trials, from 1 to the limit of "
              + Limits.grouped(MOST_SAMPLES)
              + ".",
          "Write, for example, `first 10 of sum`.");
    }
    return value.intValue();
  }

  private Question.Ask ways(Query query) {
    int before = frame.dicePlaces;
    Expr condition = values.truth(query.values().get(0));
    if (query.given() != null) {
      throw Refusal.at(
          "ways",
          query.span(),
          "`ways to` takes no `given`.",
          "Join the two conditions with `and`.");
    }
    for (Stmt step : diceInTrial == 1 && frame.dicePlaces == before ? trial : List.<Stmt>of()) {
      if (step instanceof Stmt.Assign roll
          && roll.value() instanceof Expr.Dice dice
          && dice.count() instanceof Expr.Const
          && isFair(dice.die())) {
        return new Question.Ways(condition, roll.slot(), dice);
      }
    }
    if (frame.hasErrors() || frame.lowering.outline.hasUnreadText()) {
      return new Question.Chance(condition);
    }
    throw Refusal.at(
        "ways",
        query.span(),
        "`ways to` lists the combinations of one roll, so the file must roll just once, outside"
            + " blocks, with like dice whose faces are equally likely.",
        "Write the roll on its own line, `roll 3d6`, and then `show ways to sum = 9`. For any other"
            + " game, ask for `chance of`.");
  }

  /** Whether the die's faces are all different and equally likely. */
  private static boolean isFair(Die die) {
    if (!(die instanceof Die.Custom custom)) {
      return die instanceof Die.Numbered numbered && numbered.sides() instanceof Expr.Const;
    }
    Set<BigFraction> weights = new HashSet<>();
    TreeMap<Long, Long> highs = new TreeMap<>();
    for (Die.Side side : custom.sides()) {
      if (!(side.die() instanceof Die.Numbered range
          && range.sides() instanceof Expr.Const count)) {
        return false;
      }
      weights.add(BigFraction.of(side.weight(), BigInteger.valueOf(count.value())));
      long high = range.lowest() + (count.value() - 1);
      Map.Entry<Long, Long> below = highs.floorEntry(high);
      if (below != null && below.getValue() >= range.lowest()) {
        return false;
      }
      highs.put(range.lowest(), high);
    }
    return weights.size() == 1;
  }

  private Question compare(Declaration.Compare compare) {
    Expression written = compare.within();
    BigFraction within = written == null ? BigFraction.of(1, 1000) : constants.value(written);
    if (written != null && within.signum() <= 0) {
      throw Refusal.at(
          "within",
          written.span(),
          "A simulation can never show that two chances differ by nothing at all, so `within` must"
              + " be above 0.",
          "Write, for example, `within 0.01%`. The exact verdict does not depend on it.");
    }
    String label =
        Wording.of(compare.first(), this::spelled)
            + " versus "
            + Wording.of(compare.second(), this::spelled);
    return new Question(
        Objects.requireNonNullElse(compare.label(), label),
        new Question.Compare(side(compare.first()), side(compare.second()), within),
        null,
        compare.span());
  }

  private Shown side(Expression condition) {
    String label =
        Wording.of(condition, name -> Objects.toString(frame.lowering.input(name), spelled(name)));
    return new Shown(label, values.truth(condition), Shown.Style.TRUTH);
  }

  private Lowered.Part part(Piece piece) {
    if (piece instanceof Piece.Figure figure) {
      requireOneNumber(figure.query(), "said");
      Integer place = places.get(Wording.of(figure.query(), Name::key));
      return new Lowered.Asked(place != null ? place : add(figure.query(), null), figure.pattern());
    } else if (!(piece instanceof Piece.Value value)) {
      return new Lowered.Text(((Piece.Text) piece).text());
    } else {
      Name name = value.name();
      Long input = frame.lowering.input(name);
      if (input != null || name.key().equals("trials")) {
        return input != null
            ? new Lowered.Given(input, value.pattern())
            : new Lowered.Trials(value.pattern());
      } else if (values.of(name).kind().isUnknown()) {
        return new Lowered.Text("");
      }
      throw Refusal.at(
          "varies",
          name.span(),
          "`" + name.text() + "` is different in each trial, and `say` speaks of them all.",
          "Ask a question in the braces: `{mean of " + name.text() + "}`, or `{chance of ...}`.");
    }
  }

  private static void requireOneNumber(Query query, String done) {
    if (SEVERAL_NUMBERS.contains(query.kind())) {
      throw Refusal.at(
          "one-number",
          query.span(),
          "Only a question with one number can be " + done + ".",
          "Ask for `chance of` or `mean of`, or put this question after `show`.");
    }
  }

  private Lowered.Expectation expectation(Declaration.Expect expect) {
    requireOneNumber(expect.query(), "expected");
    if (expect.query().kind() == Query.Kind.TIMES) {
      throw Refusal.at(
          "one-number",
          expect.query().span(),
          "`times` changes from one simulation to the next, so it cannot be expected.",
          "Write `expect chance of ...`.");
    }
    Expression written = expect.within();
    BigFraction within = written == null ? null : constants.value(written);
    if (written != null && within != null && within.signum() < 0) {
      throw Refusal.at("within", written.span(), "`within` cannot be negative.");
    }
    return new Lowered.Expectation(
        question(expect.query(), null), constants.value(expect.value()), within, expect.span());
  }
}
