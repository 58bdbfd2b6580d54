package rollbook.internal.working;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Working;
import rollbook.internal.core.Fault;
import rollbook.internal.core.WorkingQuestion;

/** The lines that a pupil would write for a chance, a mean or a distribution. */
final class Equations {
  /** The most terms in one sum, once like ones are gathered; and the most that are named first. */
  private static final int MOST_TERMS = 12;

  private static final int MOST_NAMED = 4;

  /** The most values in a mean, and the most whose chances get lines of their own there. */
  private static final int MOST_VALUES = 40;

  private static final int MOST_DERIVED = 6;

  /** Equal factors in a row become a power from this many on. */
  private static final int LEAST_POWER = 4;

  private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

  private final Paths paths;
  private final WorkingQuestion question;
  private final List<String> lines = new ArrayList<>();

  /** So many routes with the same chances along them. */
  private record Term(int count, List<Written> factors) {
    Written value() {
      return Written.of(count).times(Written.product(factors));
    }

    String text() {
      boolean alike = factors.size() >= LEAST_POWER && factors.stream().distinct().count() == 1;
      String product =
          alike
              ? "("
                  + factors.get(0)
                  + ")"
                  + Integer.toString(factors.size())
                      .chars()
                      .mapToObj(digit -> RAISED.substring(digit - '0', digit - '0' + 1))
                      .collect(Collectors.joining())
              : factors.stream().map(Written::toString).collect(Collectors.joining(" × "));
      return (count > 1 ? count + " × " : "") + product;
    }
  }

  Equations(Paths paths, WorkingQuestion question) {
    this.paths = paths;
    this.question = question;
  }

  Working lines() {
    return new Working.Lines(lines);
  }

  Fraction chance() {
    String condition = Objects.requireNonNull(question.condition()).label();
    return conditional(condition, Paths.Ending::holds, given()).value();
  }

  void distribution() {
    Written given = given();
    for (Outcome value : values(MOST_TERMS)) {
      conditional(subject() + " = " + value.text(), ending -> value.equals(ending.value()), given);
    }
  }

  Fraction mean() {
    Written given = given();
    List<Outcome> values = values(MOST_VALUES);
    List<Fork.Route> routes =
        Fork.of(paths, ending -> Optional.ofNullable(ending.value()), stage -> false).routes();
    boolean derived =
        values.size() <= MOST_DERIVED
            && (question.given() != null
                || routes.stream().anyMatch(route -> route.chances().size() > 1));
    List<String> texts = new ArrayList<>();
    List<Written> terms = new ArrayList<>();
    for (Outcome value : values) {
      Predicate<Paths.Ending> test = ending -> value.equals(ending.value());
      Written chance =
          derived
              ? conditional(subject() + " = " + value.text(), test, given)
              : over(
                  total(routes.stream().filter(route -> test.test(route.ending())).toList()),
                  given);
      BigInteger[] parts =
          Stream.of((value.text() + "/1").split("/", -1))
              .map(BigInteger::new)
              .toArray(BigInteger[]::new);
      texts.add((parts[0].signum() < 0 ? "(" + value.text() + ")" : value.text()) + " × " + chance);
      terms.add(new Written(parts[0], parts[1]).times(chance));
    }
    Written mean = Written.sum(terms);
    String lead =
        "mean of "
            + subject()
            + (question.given() == null ? "" : " given " + question.given().label());
    equate(lead, "each value × its chance, added up", mean.after(String.join(" + ", texts)));
    return mean.value();
  }

  private String subject() {
    return Objects.requireNonNull(question.value()).label();
  }

  private List<Outcome> values(int most) {
    List<Outcome> values =
        paths.endings().stream()
            .flatMap(ending -> Stream.ofNullable(ending.value()))
            .distinct()
            .sorted()
            .toList();
    if (values.size() > most) {
      throw Replay.tooLarge(question.span(), "it has more than the limit of " + most + " values");
    }
    return values;
  }

  /** The first step of a question with a {@code given}. */
  private Written given() {
    Written given =
        question.given() == null
            ? Written.ONE
            : chance(question.given().label(), Paths.Ending::kept);
    if (given.top().signum() == 0) {
      throw Fault.impossibleGiven(question.span()).refusal("");
    }
    return given;
  }

  private Written conditional(String event, Predicate<Paths.Ending> test, Written given) {
    if (question.given() == null) {
      return chance(event, test);
    }
    String condition = question.given().label();
    String both = bracketed(event) + " and " + bracketed(condition);
    Written joint = chance(both, test);
    Written chance = over(joint, given);
    equate(
        "P(" + event + " given " + condition + ")",
        "P(" + both + ") ÷ P(" + condition + ")",
        chance.after(joint.beside(given) + " ÷ " + given.beside(joint)));
    return chance;
  }

  private static String bracketed(String event) {
    return event.contains(" or ") || event.startsWith("not ") ? "(" + event + ")" : event;
  }

  private Written over(Written joint, Written given) {
    return question.given() == null
        ? joint
        : new Written(joint.beside(given).top(), given.beside(joint).top());
  }

  private static Written total(List<Fork.Route> routes) {
    return Written.sum(routes.stream().map(route -> Written.product(route.chances())).toList());
  }

  /** Adds up the routes on which a test holds, or takes the others from 1 where that is shorter. */
  private Written chance(String event, Predicate<Paths.Ending> test) {
    List<Fork.Route> all = Fork.of(paths, test::test, stage -> false).settled(test).routes();
    List<Fork.Route> holding = all.stream().filter(route -> test.test(route.ending())).toList();
    List<Fork.Route> failing = all.stream().filter(route -> !test.test(route.ending())).toList();
    String lead = "P(" + event + ")";
    if (holding.isEmpty() || failing.isEmpty()) {
      lines.add(
          lead + (holding.isEmpty() ? " = 0, as it never happens" : " = 1, as it always happens"));
      return holding.isEmpty() ? Written.ZERO : Written.ONE;
    }
    int longer = terms(holding).size() - terms(failing).size();
    boolean complement = longer > 0 && holding.size() > failing.size();
    List<Fork.Route> routes = complement || terms(holding).size() > MOST_TERMS ? failing : holding;
    complement = routes.equals(failing);
    List<Term> terms = terms(routes);
    if (terms.size() > MOST_TERMS) {
      throw Replay.tooLarge(
          question.span(), "its working has more than the limit of " + MOST_TERMS + " terms");
    }
    UnaryOperator<List<String>> joined =
        complement
            ? parts -> Stream.concat(Stream.of("1"), parts.stream()).toList()
            : parts -> parts;
    String sign = complement ? " − " : " + ";
    Written sum = Written.sum(terms.stream().map(Term::value).toList());
    Written chance = complement ? sum.complement() : sum;
    List<String> steps =
        new ArrayList<>(
            List.of(String.join(sign, joined.apply(terms.stream().map(Term::text).toList()))));
    if (complement) {
      steps.add("1 − " + sum);
    } else if (terms.stream().anyMatch(term -> !term.value().bottom().equals(sum.bottom()))) {
      steps.add(
          terms.stream()
              .map(term -> term.value().beside(sum).toString())
              .collect(Collectors.joining(" + ")));
    }
    String named =
        routes.size() > MOST_NAMED
            ? ""
            : String.join(
                sign,
                joined.apply(
                    routes.stream()
                        .map(route -> "P(" + String.join(", then ", route.labels()) + ")")
                        .toList()));
    equate(lead, named, chance.after(steps.toArray(String[]::new)));
    return chance;
  }

  /**
   * A term for each of a few routes; of more, one for those with the same chances, or else the same
   * product.
   */
  private static List<Term> terms(List<Fork.Route> routes) {
    if (routes.size() <= MOST_NAMED) {
      return routes.stream().map(route -> new Term(1, route.chances())).toList();
    }
    List<Term> byFactors =
        gathered(
            routes,
            route ->
                List.of(
                    route.chances().stream().map(Written::top).sorted().toList(),
                    route.chances().stream().map(Written::bottom).sorted().toList()));
    return byFactors.size() <= MOST_TERMS
        ? byFactors
        : gathered(routes, route -> Written.product(route.chances())).stream()
            .map(term -> new Term(term.count(), List.of(Written.product(term.factors()))))
            .toList();
  }

  private static List<Term> gathered(
      List<Fork.Route> routes, Function<Fork.Route, Object> likeness) {
    Map<Object, Term> terms = new LinkedHashMap<>();
    routes.forEach(
        route ->
            terms.merge(
                likeness.apply(route),
                new Term(1, route.chances()),
                (first, next) -> new Term(first.count() + 1, first.factors())));
    return List.copyOf(terms.values());
  }

  /** An equation on two lines, or on one if it has no step in words. */
  private void equate(String lead, String inWords, String figures) {
    if (inWords.isEmpty() || inWords.equals(lead)) {
      lines.add(lead + " = " + figures);
    } else {
      lines.add(lead + " = " + inWords);
      lines.add("  = " + figures);
    }
  }
}
