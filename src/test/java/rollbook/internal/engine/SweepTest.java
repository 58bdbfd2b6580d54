package rollbook.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

class SweepTest {
  private static List<Long> values(String text) {
    return Sweep.values("dice", text, Limits.STANDARD).stream().map(InputValue::whole).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "6|[6]",
        "010|[10]",
        "1_000|[1000]",
        "-2..1|[-2, -1, 0, 1]",
        "2..9:3|[2, 5, 8]",
        "5, 2,3|[5, 2, 3]",
        "1..3,2,10|[1, 2, 3, 10]",
        "9223372036854775806..9223372036854775807|[9223372036854775806, 9223372036854775807]"
      })
  void reads(String text, String expected) {
    assertThat(values(text)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1-30|`1..30`",
        "30..1|`1..30`",
        "1,000|`dice=1000`",
        "1..9:0|1 or more",
        "2,|neither a number",
        "99999999999999999999|limit",
        "1..100001|100,000 runs",
        "-9223372036854775808..9223372036854775807|100,000 runs"
      })
  void refuses(String text, String words) {
    Diagnostic said = catchThrowableOfType(Refusal.class, () -> values(text)).diagnostics().get(0);
    assertThat(said.message() + said.fixes()).contains(words);
  }

  @Test
  void combinesWithTheFirstInputSlowest() {
    Map<String, List<Long>> swept = new TreeMap<>(Map.of("a", values("1,2"), "b", values("5,6")));
    assertThat(Sweep.combinations(swept, Limits.STANDARD))
        .hasToString("[{a=1, b=5}, {a=1, b=6}, {a=2, b=5}, {a=2, b=6}]");
  }

  @Test
  void theLimitCountsCombinations() {
    assertThat(
            Sweep.combinations(
                Map.of("a", values("1..1000"), "b", values("1..100")), Limits.STANDARD))
        .hasSize(100_000);
    assertThatThrownBy(
            () ->
                Sweep.combinations(
                    Map.of("a", values("1..1000"), "b", values("0..100")), Limits.STANDARD))
        .hasMessageContaining("100,000 runs");
  }
}
