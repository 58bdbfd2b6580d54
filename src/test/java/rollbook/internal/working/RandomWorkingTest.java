package rollbook.internal.working;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Working;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.core.WorkingQuestion;
import rollbook.internal.engine.Rules;
import rollbook.internal.exact.RandomRules;
import rollbook.internal.exact.Solver;
import rollbook.internal.report.Played;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/** The working of random games, read back as arithmetic, must come to their exact answers. */
class RandomWorkingTest {
  private static final Pattern ARITHMETIC = Pattern.compile("[-0-9/()+−×÷⁰¹²³⁴⁵⁶⁷⁸⁹ ]+");

  /** Works out a written sum, such as "1 − 2 × (5/6)⁴". */
  private static BigFraction value(String sum) {
    BigFraction total = BigFraction.ZERO;
    for (String term : sum.replace(" − ", " + -1 × ").split(" \\+ ", -1)) {
      String[] sides = term.split(" ÷ ", -1);
      BigFraction product = BigFraction.ONE;
      for (String factor : sides[0].split(" × ", -1)) {
        String power =
            factor
                .replaceAll("[-0-9/()]", "")
                .chars()
                .mapToObj(digit -> "" + "⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(digit))
                .collect(Collectors.joining());
        product =
            product.multiply(
                BigFraction.parse(factor.replaceAll("[^-0-9/]", ""))
                    .pow(power.isEmpty() ? 1 : Integer.parseInt(power)));
      }
      total = total.add(sides.length > 1 ? product.divide(BigFraction.parse(sides[1])) : product);
    }
    return total;
  }

  private static BigFraction marked(List<Working.Branch> branches) {
    assertThat(branches.stream().map(branch -> value(branch.chance())).reduce(BigFraction::add))
        .contains(BigFraction.ONE);
    return branches.stream()
        .map(
            branch ->
                value(branch.chance())
                    .multiply(
                        branch.next().isEmpty()
                            ? BigFraction.of(branch.marked() ? 1 : 0)
                            : marked(branch.next())))
        .reduce(BigFraction.ZERO, BigFraction::add);
  }

  /**
   * What a reader would get from the figures alone. Every step of every line must agree with the
   * next.
   */
  private static BigFraction read(Working working) {
    if (working instanceof Working.Tree tree) {
      return marked(tree.branches());
    } else if (working instanceof Working.SampleSpace space) {
      return space.outcomes().stream()
          .filter(Working.Sample::marked)
          .map(sample -> value(sample.chance()))
          .reduce(BigFraction.ZERO, BigFraction::add);
    }
    List<BigFraction> steps = List.of();
    for (String line : ((Working.Lines) working).lines()) {
      steps =
          Stream.of(line.replaceFirst(", as it .*", "").split(" = ", -1))
              .skip(1)
              .filter(
                  step ->
                      ARITHMETIC.matcher(step).matches()
                          && !step.replaceAll("\\(.*?\\)", "").contains(")"))
              .map(RandomWorkingTest::value)
              .toList();
      assertThat(steps.stream().distinct()).as(line).hasSizeLessThan(2);
    }
    return steps.get(0);
  }

  @Test
  void everyFormComesToTheExactAnswer() {
    Map<WorkingQuestion.Form, Integer> checked = new TreeMap<>();
    for (int seed = 0; seed < Integer.getInteger("games", 240); seed++) {
      String text = seed % 8 == 0 ? RandomRules.text(seed / 8) : schoolGame(new Random(seed));
      Rules rules = Played.load(text);
      Program program = rules.book().lower(rules.inputs(Map.of())).program();
      for (Question question : program.questions()) {
        for (WorkingQuestion asked : forms(question)) {
          Answer.Worked worked;
          try {
            worked = Explainer.explain(program, asked, Limits.STANDARD, Monitor.NONE);
          } catch (Refusal refusal) {
            if (!List.of("limit", "tree").contains(refusal.code())) {
              assertThatThrownBy(() -> exact(program, question))
                  .as(text)
                  .isInstanceOf(Refusal.class);
            }
            break;
          }
          Fraction exact = exact(program, question);
          assertThat(worked.result().exact().fraction()).as(text).isEqualTo(exact);
          assertThat(read(worked.working()))
              .as(text + worked)
              .isEqualTo(BigFraction.of(exact.numerator(), exact.denominator()));
          checked.merge(asked.form(), 1, Integer::sum);
        }
      }
    }
    // Many random games are past the stated sizes, but refusing must not become the way to pass.
    assertThat(checked)
        .hasSize(4)
        .allSatisfy((form, count) -> assertThat(count).as(checked.toString()).isGreaterThan(100));
  }

  private static List<WorkingQuestion> forms(Question question) {
    Shown given =
        question.given() == null ? null : new Shown("G", question.given(), Shown.Style.TRUTH);
    if (question.ask() instanceof Question.Mean mean) {
      return List.of(
          new WorkingQuestion(
              "",
              WorkingQuestion.Form.MEAN,
              new Shown("X", mean.value(), Shown.Style.NUMBER),
              null,
              given,
              List.of(),
              question.span()));
    }
    List<WorkingQuestion> forms = new ArrayList<>();
    if (question.ask() instanceof Question.Chance chance) {
      Shown condition = new Shown("C", chance.condition(), Shown.Style.TRUTH);
      forms.add(
          new WorkingQuestion(
              "", WorkingQuestion.Form.CHANCE, null, condition, given, List.of(), question.span()));
      if (given == null) {
        Shown one = new Shown("X", new Expr.Const(1), Shown.Style.NUMBER);
        forms.add(
            new WorkingQuestion(
                "", WorkingQuestion.Form.TREE, null, condition, null, List.of(), question.span()));
        forms.add(
            new WorkingQuestion(
                "",
                WorkingQuestion.Form.SAMPLE_SPACE,
                one,
                condition,
                null,
                List.of(),
                question.span()));
      }
    }
    return forms;
  }

  private static Fraction exact(Program program, Question question) {
    return new Solver(Limits.STANDARD)
        .solve(program.asking(List.of(question)), Limits.STANDARD.fullWork(), Monitor.NONE)
        .answers()
        .get(0)
        .computed()
        .get(0)
        .fraction();
  }

  private static String schoolGame(Random random) {
    Function<String, String> oneOf =
        choices -> choices.split("\\|", -1)[random.nextInt(choices.split("\\|", -1).length)];
    Supplier<String> test =
        () ->
            oneOf.apply("sum|highest|lowest|largest set|count of 2s|count of odds|x|x + sum")
                + oneOf.apply(" = | >= | < ")
                + (1 + random.nextInt(5));
    return String.join(
        "\n",
        "deck Bag = 1 weight "
            + (1 + random.nextInt(4))
            + ", 2 weight "
            + (1 + random.nextInt(3))
            + ", 3 to "
            + (4 + random.nextInt(2)),
        "die Spinner = 1, 2 weight "
            + (1 + random.nextInt(3))
            + ", 2, "
            + oneOf.apply("5|d2|3 to 4"),
        "x = " + oneOf.apply("1|2|d2|d3 / 2"),
        oneOf.apply(
            "draw 2 from Bag|draw 3 from Bag|draw d2 from Bag|roll 2 Spinner|roll 2d4|roll d4,"
                + " d6|roll 3d3|roll 3d3kh2|roll 2d4ro1|roll 2d4rr1|roll 5d2|roll 2d3; reroll 1s"
                + " once"),
        oneOf.apply("|if " + test.get() + " then add d2 to x"),
        "show chance of " + test.get(),
        "show chance of " + test.get() + oneOf.apply(" and | or | given ") + test.get(),
        "show mean of "
            + oneOf.apply("sum|highest - 3|x * lowest")
            + oneOf.apply("| given " + test.get()));
  }
}
