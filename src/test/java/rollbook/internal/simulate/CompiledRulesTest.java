package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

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
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;
import rollbook.internal.exact.RandomRules;
import rollbook.internal.exact.Solver;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/** The compiled code against the interpreter and the exact engine, on rule text. */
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

  @Test
  void randomRulesCompileAndGiveTheSameDistributions() {
    int files = 60 * RandomCoreTest.SCALE;
    int exactTables = 0;
    for (int seed = 0; seed < files; seed++) {
      String text = RandomRules.text(seed);
      Program program;
      try {
        program = Games.program(text);
        new Solver(Limits.STANDARD).solve(program, EXACT_WORK, Monitor.NONE);
      } catch (Refusal | Fault e) {
        // Some files are faulty; the count below shows that most are not.
        continue;
      }
      exactTables += compare(program, text);
    }
    assertThat(exactTables).isGreaterThan(files);
  }

  /** Asks for the table of everything that the program asks about, and gives how many are exact. */
  private static int compare(Program asked, String name) {
    List<Question> tables = new ArrayList<>();
    for (Question question : asked.questions()) {
      if (!(question.ask() instanceof Question.Ways)) {
        List<Shown> columns =
            new Sheet(List.of(question))
                .entries().get(0).values().stream()
                    .map(value -> new Shown("value", value, Shown.Style.NUMBER))
                    .toList();
        tables.add(
            new Question(
                "table", new Question.Distribution(columns), question.given(), question.span()));
      }
    }
    Program program = asked.asking(tables);
    Limits limits = Limits.STANDARD;
    List<Map<Outcome, Long>> interpreted =
        Samples.counts(Samples.interpreted(program, TRIALS, limits), program.words());
    List<Map<Outcome, Long>> compiled =
        Samples.counts(Samples.compiled(program, TRIALS, limits), program.words());
    List<Answer> solved = new Solver(limits).solve(program, EXACT_WORK, Monitor.NONE).answers();
    int exact = 0;
    for (int i = 0; i < tables.size(); i++) {
      assertThat(Samples.alike(interpreted.get(i), compiled.get(i), TRIALS))
          .as("%s, question %d: %s against %s", name, i, compiled.get(i), interpreted.get(i))
          .isGreaterThan(Samples.TOO_UNLIKELY);
      if (solved.get(i) instanceof Answer.Table table) {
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
        "roll 1000d6; each 6 deals 1; pairs of 5 deal 4; three 1s cancel | Summary",
        "roll 9d10; explode 10s; x = count of 8 or more | Summary",
        "roll 5d6; repeat; reroll all but most common; until five of a kind | Histogram",
        "roll 5d6; repeat; reroll lowest; until sum > 25 | Histogram",
        "roll 5d6; repeat; reroll all but highest 2; until sum > 25 | Histogram",
        "roll 5d6; repeat; reroll 1s until none; until no 1s | Histogram",
        "roll 5d6; repeat; keep 6s; roll [the roll, (5 - size) d6]; until all 6s | Histogram",
        "repeat; seen = distinct faces of [seen, d6]; until size of seen = 6 | Histogram",
        "roll 23 d365; x = pairs | listed"
      })
  void aPoolIsHeldInTheLeastThatItsRulesRead(String text, String held) {
    Program program = Games.program(text);
    Survey survey = new Survey(program, new Sheet(program.questions()), Limits.STANDARD);
    Packing packing = survey.packing(null, program.slots().indexOf(Type.POOL));
    assertThat(packing == null ? "listed" : packing.getClass().getSimpleName()).isEqualTo(held);
    compare(program, text);
  }
}
