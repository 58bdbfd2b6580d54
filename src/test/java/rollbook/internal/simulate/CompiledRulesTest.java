package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.exact.RandomRules;
import rollbook.internal.exact.Solver;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.TrialPlan;
import rollbook.internal.simulate.plan.TrialPlanner;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.stats.TrialLayout;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;

/** The fast plan, walked and compiled, against the plain one and the exact engine, on rule text. */
class CompiledRulesTest {
  private static final int TRIALS = 2000;

  /** Few enough steps that the exact engine soon gives up on what is slow for it. */
  private static final long EXACT_WORK = 100_000;

  static Stream<Arguments> cases() throws IOException {
    List<Arguments> cases = new ArrayList<>();
    for (String file : List.of("core", "typing", "phrases", "games", "large")) {
      String text = Files.readString(Path.of("src/test/resources/conformance", file + ".cases"));
      Arrays.stream(text.split("(?m)^#--- "))
          .filter(rules -> rules.contains("#=> "))
          .map(rules -> rules.split("\n", 2))
          .forEach(parts -> cases.add(Arguments.of(parts[0], parts[1])));
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void aCaseCompilesAndGivesTheSameDistributions(String name, String text) {
    compare(Games.program(text), name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"= -1", "!= d4 - 2", "< -1", "<= d4 - 2", "> 1", ">= d4 - 2"})
  void aQuotientThatIsOnlyComparedKeepsItsRemainder(String test) {
    String text = "x = 3d6 - 10; show chance of x / 3 " + test;
    assertThat(compare(Games.program(text), text)).isOne();
  }

  @Test
  void aTableOfAnUnboundedNumberIsRightOnBothSidesOfWhatIsLookedUp() {
    String text =
        """
        table jump(n) = -2 -> 254, -1 -> 3, 0 -> 256, 1 -> -3, 2 -> 253, 3 -> 0, 4 -> 255, 5 -> -2,
          254 -> 1, 255 -> -1, 256 -> 2, 257 -> -4, otherwise n
        x = 0
        repeat 3 times
          x = jump(x + d5 - 3)
        end
        show mean of x
        """;
    assertThat(compare(Games.program(text), text)).isOne();
  }

  @Test
  void randomRulesCompileAndGiveTheSameDistributions() {
    int files = 60 * RandomCoreTest.SCALE;
    int exactTables = 0;
    for (int seed = 0; seed < files; seed++) {
      String text = RandomRules.text(seed);
      exactTables += compare(Games.program(text), text);
    }
    assertThat(exactTables).isGreaterThan(files);
  }

  /** Asks for the table of everything that the program asks about, and gives how many are exact. */
  private static int compare(Program asked, String name) {
    List<Question> tables = new ArrayList<>();
    for (Question question : asked.questions()) {
      if (!(question.ask() instanceof Question.Ways)) {
        List<Shown> columns = new TrialLayout(List.of(question)).entries().get(0).values();
        tables.add(
            new Question(
                "table", new Question.Distribution(columns), question.given(), question.span()));
      }
    }
    Program program = asked.asking(tables);
    Limits limits = Limits.STANDARD;
    if (Samples.outcome(program, () -> Samples.plain(program, TRIALS, limits))
        instanceof Diagnostic) {
      assertThatThrownBy(() -> Samples.fast(program, 50 * TRIALS, limits))
          .isInstanceOf(Fault.class);
      return 0;
    }
    List<Map<Outcome, Long>> plain =
        Samples.counts(Samples.plain(program, TRIALS, limits), program.words());
    List<Map<Outcome, Long>> compiled =
        Samples.counts(Samples.fast(program, TRIALS, limits), program.words());
    int exact = 0;
    for (int i = 0; i < tables.size(); i++) {
      assertThat(Samples.alike(plain.get(i), compiled.get(i), TRIALS))
          .as("%s, question %d: %s against %s", name, i, compiled.get(i), plain.get(i))
          .isGreaterThan(Samples.TOO_UNLIKELY);
      // The exact engine refuses a condition that cannot happen.
      Program alone = program.asking(List.of(tables.get(i)));
      if (!plain.get(i).isEmpty()
          && new Solver(limits).solve(alone, EXACT_WORK, Monitor.NONE).answers().get(0)
              instanceof Answer.Table table) {
        exact++;
        assertThat(Samples.fit(compiled.get(i), table))
            .as("%s, question %d: %s against the exact table", name, i, compiled.get(i))
            .isGreaterThan(Samples.TOO_UNLIKELY);
      }
    }
    return exact;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "roll 1000d6; each 6 deals 1; pairs of 5 deal 4; three 1s cancel | true",
        "roll 9d10; explode 10s; x = count of 8 or more | true",
        "roll 5d6; repeat; reroll all but most common; until five of a kind | true",
        "roll 5d6; repeat; reroll 1s until none; until no 1s | true",
        "roll 5d6; repeat; reroll lowest; until sum > 25 | true",
        "roll 5d6; repeat; reroll all but highest 2; until sum > 25 | true",
        "roll 5d6; repeat; keep 6s; roll [the roll, (5 - size) d6]; until all 6s | true",
        "repeat; seen = distinct faces of [seen, d6]; until size of seen = 6 | true",
        "x = highest of [d100!!, 3d50]; show mean of x | true",
        "deck B = 1 to 49; draw 6 from B as t; shuffle B; draw 6 from B as u; x = size of (t"
            + " without u) | true",
        "roll 23 d365; x = pairs | false"
      })
  void aPoolIsPackedWhereItsRulesAllow(String text, boolean packed) {
    Program program = Games.program(text);
    TrialPlan plan = TrialPlanner.plan(program, DrawTable.LARGEST, Limits.STANDARD);
    Machine machine = new Machine(plan, () -> {});
    machine.start(1, 0, 0);
    machine.run(plan.root(), 1);
    // Only the handfuls of a huge roll pass through a list on their way.
    assertThat(
            Arrays.stream(machine.pools).allMatch(pool -> pool.size() == 0 || pool.size() == 200))
        .isEqualTo(packed);
    compare(program, text);
  }
}
