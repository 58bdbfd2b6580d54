package rollbook.internal.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import rollbook.Answers;
import rollbook.Game;
import rollbook.internal.engine.Mender;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Edit;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Rules as people write them from habit, and the answers that the fixes lead to. */
class FixesTest {
  private static final String KOFFING =
      """
      input dice = 6
      input health = 2
      roll dice d6
      each 6 deals 1
      pairs of 5 deal 4
      three 1s cancel
      win if damage >= health
      show chance of win
      """;

  private static Mender.Mended mend(String text) {
    return Mender.mend(Source.of("test.dice", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }

  private static List<Diagnostic> errors(String text) {
    try {
      Rules.load(Source.of("test.dice", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
      return List.of();
    } catch (Refusal refusal) {
      return refusal.diagnostics().stream().filter(Diagnostic::isError).toList();
    }
  }

  private static String answer(String text) {
    Answers answers = Game.parse(text).exact();
    return answers.figure(answers.labels().get(0)).fraction().orElseThrow();
  }

  @TestFactory
  List<DynamicTest> eachFixLeadsToTheAnswerThatWasMeant() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    String around = "...";
    for (String row : Files.readAllLines(Path.of("src/test/resources/fixes.txt"))) {
      String[] cells = row.replace("\\n", "\n").replace("\\t", "\t").split(" ==> ", -1);
      if (row.startsWith("@")) {
        around = cells[0].substring(1);
      } else if (!row.isEmpty() && !row.startsWith("#")) {
        String text = around.replace("...", cells[0]);
        tests.add(dynamicTest(row, () -> follow(text, cells)));
      }
    }
    return tests;
  }

  private static void follow(String text, String[] cells) {
    Mender.Mended mended = mend(text);
    if (cells.length == 3) {
      assertThat(mended.runs()).as("the writer must choose").isFalse();
      String words = cells[1].substring("choose ".length());
      List<Fix> fixes = mended.left().stream().flatMap(error -> error.remedies().stream()).toList();
      Fix chosen =
          fixes.stream()
              .filter(fix -> fix.advice().contains(words) && !fix.edits().isEmpty())
              .findFirst()
              .orElseThrow(() -> new AssertionError(fixes.stream().map(Fix::advice).toList()));
      mended = mend(Edit.apply(mended.source(), chosen.edits()));
    } else {
      assertThat(mended.applied()).as("the rules as written must be faulty").isNotEmpty();
    }
    assertThat(answer(mended.source().text()))
        .as(mended.source().text())
        .isEqualTo(cells[cells.length - 1]);
  }

  /** Each letter dropped, doubled, changed, and swapped with the next. */
  private static Set<String> slipsOf(String word) {
    Set<String> slips = new LinkedHashSet<>();
    for (int at = 0; at < word.length(); at++) {
      String before = word.substring(0, at);
      slips.add(before + word.substring(at + 1));
      slips.add(before + word.charAt(at) + word.substring(at));
      slips.add(before + "x" + word.substring(at + 1));
      if (at + 1 < word.length()) {
        slips.add(before + word.charAt(at + 1) + word.charAt(at) + word.substring(at + 2));
      }
    }
    slips.remove(word);
    return slips;
  }

  @Test
  void everySlipOfOneLetterIsOfferedTheGameThatWasMeant() {
    Matcher word = Pattern.compile("(?<!input )\\b[a-z]{2,}\\b").matcher(KOFFING);
    List<String> missed = new ArrayList<>();
    Map<String, String> answers = new HashMap<>();
    while (word.find()) {
      for (String slip : slipsOf(word.group())) {
        String text = KOFFING.substring(0, word.start()) + slip + KOFFING.substring(word.end());
        List<Diagnostic> errors = errors(text);
        List<String> results = new ArrayList<>(errors.isEmpty() ? List.of(text) : List.of());
        for (Fix fix : errors.isEmpty() ? List.<Fix>of() : errors.get(0).remedies()) {
          String mended = Edit.apply(errors.get(0).span().source(), fix.edits());
          if (errors(mended).isEmpty()) {
            results.add(mended);
          }
        }
        if (results.stream()
            .noneMatch(
                rules -> answers.computeIfAbsent(rules, FixesTest::answer).equals("11021/23328"))) {
          missed.add(slip + " for " + word.group());
        }
      }
    }
    assertThat(missed).isEmpty();
  }

  @Test
  void aWordThatMayBeMeantIsNotCorrectedUnasked() {
    for (String text :
        List.of(
            "x = d6 + fire",
            "roll d6\nwind if any 1\nshow mean of sum",
            "roll d6\neach 6 heals 1",
            "roll d6\ndie if any 1",
            "die1 = d6\nx = die1 + die2",
            "roll 4d6\nreroll 1s",
            "repeat 2 times\n  x = d6\n  end\nblah blah blah")) {
      assertThat(mend(text).source().text()).isEqualTo(text);
    }
  }

  @Test
  void aProgramThatWouldMeanSomethingElseIsNotMended() {
    for (String text :
        List.of(
            "t = 0\nfor (i = 0; i < 3; i++) {\n if (d6 == 1) { i--; } else { t += 1; }\n}",
            "n = 3\nt = 0\nfor (i = 0; i < n; i++) {\n t += 1;\n if (d6 == 6) { n += 1; }\n}",
            "t = 0\nfor (i = 0; i < d6; i++) {\n t += 1;\n}",
            "for (i = 0; i < 3; i++) {\n if (d6 == 6) { break }\n}\nshow mean of i",
            "output [count {7, 8, 9, 10, 10} in 5d10]",
            "let x = d6 // 1d6",
            "roll 2d6 // 2 dice",
            "int x = d6;\nx /= 2;",
            "int x = d6;\nx *= 1.5;",
            "b = 0.2\nif (Math.random() < 0.5 + b) { win }",
            "roll 2d6\nshow chance of no 1s nor any 2s",
            "x = d6\ny = d6\nshow chance of x == 6 xor y == 6",
            "x = d6\ny = d6\nshow chance of (x == 6) | (y == 6)",
            "t = 0\nfor x in [1, 2, 3]:\n    t = t * 10 + x",
            "let t = 10;\nfunction f() {\nt += d6;\nreturn t;\n}\nshow mean of f()",
            "let x = 1;\nif (d6 > 3) {\n let x = 5;\n}\nshow mean of x",
            "hp = d6;\n--hp;\nshow mean of hp",
            "Damage: 2d6\nif Damage > 7 then x = Damage else x = 0",
            "N = 3\nn = 0\nfor i in range(N):\n    n += d6",
            "let x = d6 - d6;\nif (x % 2 === 1) { win; }",
            "X: d6 / 2\noutput X",
            "output -2^2 + d6",
            "bonus = 2\nx = d6 + 3   // bonus\nshow mean of x",
            "y = 0;\nif (d6 > 3)\n  y = 1;\n  y = y + 2;\nshow mean of y",
            "y = 0;\nfor (i = 0; i < 3; i++)\n  y += 1;\n  y += d6;\nshow mean of y",
            "X: 2d6\noutput 2d(X)",
            "X: [highest 2 of 3d6]\noutput [count 6 in X]")) {
      assertThat(mend(text).runs()).as(text).isFalse();
    }
  }

  @Test
  void aWordOfAnotherMeaningIsNotOfferedAsASlip() {
    assertThat(errors("x = d6\ngood = [1, 2]\nshow chance of x in good"))
        .flatMap(Diagnostic::fixes)
        .isNotEmpty()
        .noneMatch(advice -> advice.contains("`is`?"));
  }

  @Test
  void anExpressionForOddsIsReworded() {
    Refusal refusal =
        catchThrowableOfType(
            Refusal.class,
            () -> Rules.odds(List.of(Source.of("<1>", "2d6 plus 3")), Limits.STANDARD));
    assertThat(refusal.diagnostics().get(0).fixes()).containsExactly("Write `2d6 + 3`.");
  }

  @Test
  void everyMistakeOfALongFileIsReportedAndMended() {
    String text = "x = 0\n" + "x += 1\n".repeat(120) + "show mean of x";
    assertThat(errors(text)).hasSize(120);
    assertThat(answer(mend(text).source().text())).isEqualTo("120");
  }
}
