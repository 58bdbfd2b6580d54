package rollbook.internal.web.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageWordingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Leave out --exact to simulate it.|Choose \"Simulated and exact\" to simulate it.",
        "Or name its column: `--columns 1=C`.|Or name its column: `1=C` under Columns.",
        "key.html says whose. `rollbook mistakes` finds inputs, or a roll.|The key says whose.",
        "It took 5 trials; `--max-trials` allows more.|It took 5 trials.",
        "`rollbook new mine` makes one to start from.|''",
        "Write `x - -1`, not `x--1`.|Write `x - -1`, not `x--1`."
      })
  void adviceNamesNoFlagOrCommand(String advice, String worded) {
    assertThat(PageWording.of(advice)).isEqualTo(worded);
  }
}
