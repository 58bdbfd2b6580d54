package rollbook.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.experiment.Revision.Written;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Wording;

class RevisionTest {
  private static List<Written> written(String text) {
    return Written.parse(text, new Span(Source.of("new", text), 0, text.length()), Limits.STANDARD);
  }

  private static Revision of(String rules) {
    Source source = Source.of("old", rules.replace("|", "\n"));
    return new Revision(RuleParser.parse(source, Limits.STANDARD), Limits.STANDARD);
  }

  private static Statement find(Revision revision, String text) {
    return revision.matching(written(text).get(0).statement()).get(0);
  }

  private static void assertSays(Revision revision, String rules) {
    Script revised = RuleParser.parse(revision.apply("revised").source(), Limits.STANDARD);
    assertThat(revised.mistakes()).isEmpty();
    assertThat(revised.statements().stream().map(Wording::of).toList())
        .isEqualTo(
            written(rules.replace("|", "\n")).stream()
                .map(w -> Wording.of(w.statement()))
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {
        "x = 1; y = 2; z = 3 / Y=2 / x = 1|z = 3",
        "x = 1; y = 2 # note / y = two / x = 1",
        "x = 1. y = 2. / x = 1 / y = 2",
        "x = 1|win if x > 0|y = 2 / win / x = 1|y = 2",
        "if x > 0 then win otherwise lose / lose / win if x > 0",
        "repeat 2 times|x = 1|y = 2|end / y = 2 / repeat 2 times|x = 1|end"
      })
  void removes(String rules, String statement, String expected) {
    Revision revision = of(rules);
    assertSays(revision.remove(find(revision, statement)), expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {
        "roll 2d6|6s score 1; x = score / roll 2d6|6s score 1|5s score 2|x = score",
        "roll d6|6s score 1|roll d8|x = score / roll d6|6s score 1|roll d8|5s score 2|x = score",
        "roll 4d6|drop lowest|x = 1 / roll 4d6|drop lowest|5s score 2|x = 1",
        "repeat 2 times|roll d6|6s score 1|end / repeat 2 times|roll d6|6s score 1|5s score 2|end",
        "if x then roll d6 otherwise roll d8|win / if x then roll d6 otherwise roll d8|5s score"
            + " 2|win",
        "roll d6|define f|roll d8|give sum|end / roll d6|5s score 2|define f|roll d8|give sum|end",
        "6s score 1|win if score > 0 / 6s score 1|5s score 2|win if score > 0"
      })
  void aScoringRuleJoinsTheLastRoll(String rules, String expected) {
    assertSays(of(rules).add(written("5s score 2").get(0)), expected);
  }

  @Test
  void changesCombineAndEachPartKnowsWhereItWasWritten() {
    Revision revision = of("roll 2d6|6s score 1; three 1s cancel|x = score # last");
    revision.replace(find(revision, "roll 2d6"), written("n = 3; roll n d6 # more"));
    revision.remove(find(revision, "THREE ones cancel"));
    written("y = typo; 5s score 2").forEach(revision::add);
    assertSays(revision, "n = 3|roll n d6|6s score 1|5s score 2|x = score|y = typo");
    Revision.Revised revised = revision.apply("revised");
    Map.of("typo", "new", "n d6", "new", "5s", "new", "x = score", "old", "6s", "old")
        .forEach(
            (text, file) -> {
              int at = revised.source().text().indexOf(text);
              Span origin =
                  revised.origin().apply(new Span(revised.source(), at, at + text.length()));
              assertThat(origin.source().name() + ":" + origin.text()).isEqualTo(file + ":" + text);
            });
  }

  @Test
  void refusesWhatWouldChangeAnotherStatementsMeaning() {
    Revision revision = of("if x then win otherwise lose|y = 1");
    assertThatThrownBy(() -> revision.remove(find(revision, "win")))
        .hasMessageContaining("one-line");
    assertThatThrownBy(() -> revision.replace(find(revision, "lose"), written("y = 2; tie")))
        .hasMessageContaining("one-line");
    revision.remove(find(revision, "y = 1"));
    assertThatThrownBy(() -> revision.replace(find(revision, "y = 1"), written("y = 2")))
        .hasMessageContaining("already");
  }
}
