package rollbook.internal.lower;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.Lowered;
import rollbook.internal.check.resolve.NameScope;
import rollbook.internal.check.types.ConstantEvaluator;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Derivation;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.Piece;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/** Lowers what is asked about the trials: shows, comparisons, sayings and expectations. */
final class QuestionLowerer
    implements Declaration.Asking.Visitor<List<Question>>, Piece.Visitor<Lowered.Part> {
  final List<Question> all = new ArrayList<>();
  final List<Lowered.Saying> sayings = new ArrayList<>();
  final List<Lowered.Expectation> expectations = new ArrayList<>();

  final Map<Integer, Derivation> derived = new TreeMap<>();
  DecisionProblem.@Nullable Aim aim;
  private String aimWording = "";
  private final FrameLowerer frame;
  private final NameScope scope;
  private final ConstantEvaluator constants;
  private final List<Stmt> trial;

  /** By wording, so that a saying quotes the very figure that is shown. */
  private final Map<String, Integer> places = new HashMap<>();

  QuestionLowerer(FrameLowerer frame, List<Stmt> trial) {
    this.frame = frame;
    this.scope = frame.body.scope();
    this.constants = frame.program.file.constants();
    this.trial = trial;
  }

  /** Lowers the lines, and says how many of the questions are shown; those come first. */
  int lower(List<Declaration.Asking> lines) {
    aim(lines);
    Predicate<Declaration.Asking> quiet =
        line -> line instanceof Declaration.Say || line instanceof Declaration.Expect;
    lines.stream().filter(quiet.negate()).forEach(line -> line.acceptAsking(this));
    int shown = size();
    lines.stream().filter(quiet).forEach(line -> line.acceptAsking(this));
    return shown;
  }

  @Override
  public List<Question> visitShow(Declaration.Show node) {
    add(node.query(), node.label());
    return all;
  }

  private int add(Query query, @Nullable String label) {
    int place = size();
    if (query.kind().isDerived()) {
      derived.put(place, derivation(query, label));
    } else {
      all.add(question(query, label));
    }
    places.putIfAbsent(Wording.of(query, Name::key), place);
    return place;
  }

  private int size() {
    return all.size() + derived.size();
  }

  /** Lowers the aim among the lines; null if there is none. */
  DecisionProblem.@Nullable Aim aim(List<Declaration.Asking> lines) {
    for (Declaration.Aim line : Walk.only(lines, Declaration.Aim.class)) {
      Question asked = question(line.query(), null);
      aim =
          new DecisionProblem.Aim(
              asked.label(),
              Objects.requireNonNull(asked.averaged()),
              line.query().kind() == Query.Kind.CHANCE,
              line.highest(),
              line.span());
      aimWording = Wording.of(line.query(), Name::key);
    }
    return aim;
  }

  @Override
  public List<Question> visitAim(Declaration.Aim node) {
    return all;
  }

  @Override
  public List<Question> visitSampleSpace(Declaration.SampleSpace node) {
    derived.put(size(), new WorkingLowerer(frame).sampleSpace(node));
    return all;
  }

  @Override
  public List<Question> visitTree(Declaration.Tree node) {
    derived.put(size(), new WorkingLowerer(frame).tree(node));
    return all;
  }

  @Override
  public List<Question> visitWorkingFor(Declaration.WorkingFor node) {
    derived.put(size(), new WorkingLowerer(frame).workingFor(node));
    return all;
  }

  @Override
  public List<Question> visitBestChoices(Declaration.BestChoices node) {
    derived.put(
        size(),
        new Derivation.BestChoices(
            Objects.requireNonNullElse(node.label(), "best choices"), node.span()));
    return all;
  }

  private Derivation derivation(Query query, @Nullable String given) {
    String label = given != null ? given : Wording.of(query, scope::spelled);
    Expression formula =
        query.kind().isDerived()
            ? query.values().get(0)
            : new Expression.Answered(query, query.span());
    Derivation.Calculation measure =
        new FormulaLowerer(constants, inner -> question(inner, null))
            .calculation(label, formula, query.span());
    Function<Derivation.Goal, Derivation> search =
        goal ->
            new Derivation.Search(
                label,
                scope.spelled((Name) Objects.requireNonNull(query.number())),
                goal,
                measure,
                query.span());
    return switch (query.kind()) {
      case LEAST -> search.apply(Derivation.Goal.LEAST);
      case GREATEST -> search.apply(Derivation.Goal.GREATEST);
      case HIGHEST -> search.apply(Derivation.Goal.HIGHEST);
      case LOWEST -> search.apply(Derivation.Goal.LOWEST);
      case NUMBER,
          CHANCE,
          TIMES,
          MEAN,
          VARIANCE,
          DEVIATION,
          MEDIAN,
          PERCENTILE,
          MODE,
          DISTRIBUTION,
          FIRST,
          WAYS ->
          measure;
    };
  }

  private Question question(Query query, @Nullable String label) {
    Expr given = query.given() == null ? null : frame.value(query.given());
    return new Question(
        label != null ? label : Wording.of(query, scope::spelled), ask(query), given, query.span());
  }

  private Question.Ask ask(Query query) {
    Expression value = query.values().get(0);
    if (aim != null && aimWording.equals(Wording.of(query, Name::key))) {
      // The very same expression, by which the solver knows the question for its aim.
      return aim.chance() ? new Question.Chance(aim.value()) : new Question.Mean(aim.value());
    }
    return switch (query.kind()) {
      case NUMBER, LEAST, GREATEST, HIGHEST, LOWEST ->
          throw new IllegalStateException("no trial answers " + query.kind());
      case CHANCE -> new Question.Chance(frame.value(value));
      case TIMES -> new Question.Times(frame.value(value));
      case MEAN -> new Question.Mean(frame.number(value));
      case VARIANCE, DEVIATION ->
          new Question.Spread(frame.number(value), query.kind() == Query.Kind.DEVIATION);
      case MEDIAN -> new Question.Quantile(frame.number(value), BigFraction.of(1, 2), true);
      case PERCENTILE ->
          new Question.Quantile(frame.number(value), number(query).divide(100), false);
      case MODE -> new Question.Mode(frame.number(value));
      case DISTRIBUTION -> new Question.Distribution(columns(query));
      case FIRST -> new Question.First(number(query).intValue(), columns(query));
      case WAYS -> ways(value, query.span());
    };
  }

  private BigFraction number(Query query) {
    return constants.value(Objects.requireNonNull(query.number()));
  }

  private List<Shown> columns(Query query) {
    return query.values().stream().map(value -> column(value, query.kind())).toList();
  }

  private Shown column(Expression value, Query.Kind kind) {
    String label = Wording.of(value, scope::spelled);
    return kind == Query.Kind.DISTRIBUTION && frame.body.isHand(value)
        ? new Shown(
            label,
            frame.dice(value),
            frame.body.type(value).showsWords() ? Shown.Style.WORD : Shown.Style.NUMBER)
        : frame.shown(label, value);
  }

  private Question.Ask ways(Expression condition, Span span) {
    for (Stmt step :
        frame.body.dicePlaces() == 1 && frame.body.dicePlaces(condition) == 0
            ? trial
            : List.<Stmt>of()) {
      if (step instanceof Stmt.Assign roll
          && roll.value() instanceof Expr.Dice dice
          && dice.count() instanceof Expr.Const
          && isFair(dice.die())) {
        return new Question.Ways(frame.value(condition), roll.slot(), dice);
      }
    }
    throw Refusal.at(
        "ways",
        span,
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

  @Override
  public List<Question> visitCompare(Declaration.Compare node) {
    BigFraction within =
        node.within() == null ? BigFraction.of(1, 1000) : constants.value(node.within());
    String label =
        Wording.of(node.first(), scope::spelled)
            + " versus "
            + Wording.of(node.second(), scope::spelled);
    all.add(
        new Question(
            Objects.requireNonNullElse(node.label(), label),
            new Question.Compare(side(node.first()), side(node.second()), within),
            null,
            node.span()));
    return all;
  }

  private Shown side(Expression condition) {
    String label =
        Wording.of(condition, name -> Objects.toString(constants.input(name), scope.spelled(name)));
    return new Shown(label, frame.value(condition), Shown.Style.TRUTH);
  }

  @Override
  public List<Question> visitSay(Declaration.Say node) {
    sayings.add(
        new Lowered.Saying(node.pieces().stream().map(piece -> piece.accept(this)).toList()));
    return all;
  }

  @Override
  public Lowered.Part visitText(Piece.Text node) {
    return new Lowered.Text(node.text());
  }

  @Override
  public Lowered.Part visitValue(Piece.Value node) {
    InputValue input = constants.input(node.name());
    return input != null
        ? new Lowered.Given(input, node.pattern())
        : new Lowered.Trials(node.pattern());
  }

  @Override
  public Lowered.Part visitFigure(Piece.Figure node) {
    Integer place = places.get(Wording.of(node.query(), Name::key));
    return new Lowered.Asked(place != null ? place : add(node.query(), null), node.pattern());
  }

  @Override
  public List<Question> visitExpect(Declaration.Expect node) {
    expectations.add(
        new Lowered.Expectation(
            derivation(node.query(), null),
            constants.value(node.value()),
            node.within() == null ? null : constants.value(node.within()),
            node.span()));
    return all;
  }
}
