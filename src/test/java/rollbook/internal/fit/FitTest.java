package rollbook.internal.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.report.Played;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

class FitTest {
  private static Fit fit(String rules, String data) {
    Rules game =
        Rules.oddsOrRules(Source.of("<rules>", rules), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
    Source source =
        Source.read(
            "rolls.csv",
            new ByteArrayInputStream(data.replace('~', '\n').getBytes(StandardCharsets.UTF_8)),
            Limits.STANDARD);
    return Fit.of(game, Map.of(), source, Fit.Choices.USUAL, Monitor.NONE);
  }

  private static JsonNode json(String rules, String data) throws IOException {
    return new ObjectMapper().readTree(fit(rules, data).json());
  }

  private static String text(String rules, String data) {
    return String.join(" ", Played.lines(fit(rules, data).document()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 1 2 4 4 4 4 4",
        "4, 4, 1, 2,~4, 1, 4, 4",
        "4;4;1;2~4;1;4;4",
        "\uFEFFYear 3 rolls\r~\r~Roll\r~4\r~1.0\r~2\r~4\r~4\r~1\r~4\r~4\r~",
        "Throw,Result~1,4~2,4~3,1~4,2~5,4~6,1~7,4~8,4",
        "1,4~2,4~3,1~4,2~5,4~6,1~7,4~8,4",
        "Name\tRoll 1\tRoll 2\tRoll 3\tRoll 4\tTotal~Ann\t4\t4\t1\t2\t11~Bo\t4\t1\t4\t4\t13",
        "Ann,Bo~4,4~4,1~1,4~2,4",
        "Ann: 4 4 1 2~Bo: 4 1 4 4",
        "Timestamp,Name,What did you roll?~1/9/2025 9:00,A,4~1/9/2025"
            + " 9:00,B,4~,C,1~,D,2~,E,4~,F,1~,G,4~,H,4",
        "1:2 2:1 4:5",
        "Our die~1 = 2~2 = 1~3 = 0~4 = 5~Total = 8",
        "1,2~2,1~3,0~4,5",
        "Number,Total~1,2~2,1~3,0~4,5",
        "1 2~2 1~3 0~4 5",
        "Score;Tally;Frequency;Relative"
            + " frequency~4;IIIII;5;0,625~1;II;2;0,25~2;I;1;0,125~Total;;8;1",
        "Face,Ann,Bo~1,1,1~2,1,~3,,~4,2,3",
        "Score,1,2,3,4,Total~Frequency,2,1,0,5,8",
        "1,2,3,4~2,1,0,5",
        "Name,1,2,3,4~Ann,1,1,0,2~Bo,1,0,0,3~Total,2,1,0,5"
      })
  void readsTheSameResultsHoweverTheyWereWritten(String data) throws IOException {
    assertThat(json("d4", data).findValuesAsText("observed")).containsExactly("2", "1", "0", "5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Face,Ann,Bo,Class~1,10,10,20~2,14,12,26~3,6,8,14~4,9,7,16",
        "Name,1,2,3,4~Everyone,20,26,14,16~Ann,10,14,6,9~Bo,10,12,8,7"
      })
  void theWholeClassIsNotCountedAsOneMorePupil(String data) throws IOException {
    assertThat(json("d4", data).findValuesAsText("observed"))
        .containsExactly("20", "26", "14", "16");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "d6 | 3 5 7 1 | `7` is not a possible outcome of d6",
        "d6 | 7~3~5 | `7` is not a possible",
        "d6 | 3~fiev~5 | `fiev` is not a possible",
        "d6 | 3,fiev,5 | `fiev` is not a possible",
        "d6 | Ann,Bo~1,2~5,7~3,3~2,2 | `7` is not a possible",
        "d6 | 1:20 2:18 7:3 | `7` is not a possible",
        "d4 | 1,2~2,1~3,4~4,3 | a tally or a list",
        "d4 | 1,2,3,4~2,1,4,3 | a tally or a list",
        "d6 | Age,Roll~12,3~11,4~13,4 | whether `Age` holds results",
        "d6 | Face,Count~1,20~2,18~Total,40 | add up to 38, not 40",
        "d6 | Face,Count~1,20~2,1.5 | `1.5` is not a count",
        "d6 | 1:999999999 | the limit",
        "d6 | '' | no results",
        "d4 | Face,Frequency (%)~1,20~2,30~3,25~4,25 | holds shares",
        "d4 | Face,1,2,3,4~Percent,20,30,25,25 | holds shares",
        "7 | 7 7 | nothing to test",
        "roll 2d6; show table of highest; show table of lowest | 3 4 | could be of",
        "show mean of d6 | 3 4 | no distribution or chance"
      })
  void refusesWhatItCannotBeSureOf(String rules, String data, String message) {
    assertThatThrownBy(() -> fit(rules, data))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void takesTheTotalOfTwoDiceAndWordsByTheirInitials() throws IOException {
    assertThat(json("2d6", "Die 1,Die 2,Total~2,3,5~6,6,12").at("/rows/3/observed").asInt())
        .isEqualTo(1);
    String coin = "die Penny = \"heads\", \"tails\"\nshow table of 1 Penny";
    assertThat(json(coin, "HTT HT~Head, tails").findValuesAsText("observed"))
        .containsExactly("3", "4");
    assertThat(
            json("win if d4 = 1; show chance of win", "won: 3, lost: 9")
                .findValuesAsText("expected"))
        .containsExactly("3.0", "9.0");
  }

  @Test
  void agreesWithPublishedTests() throws IOException {
    // Weldon's dice: 106,602 fives and sixes in 315,672 throws, far too many for fair dice.
    assertThat(json("show chance of d6 >= 5", "yes:106602 no:209070").at("/statistic").asDouble())
        .isCloseTo(27.07, within(0.01));
    assertThat(text("show chance of d6 >= 5", "yes:106602 no:209070"))
        .contains("Luck is unlikely", "less than once in 1,000,000");
    // Tables give 11.07 as the 5% point on five degrees of freedom; these counts give 11.0 and
    // 11.1.
    assertThat(json("d6", "1:30 2:10 3:23 4:17 5:21 6:19").at("/p").asDouble())
        .isBetween(0.05, 0.052);
    assertThat(json("d6", "1:31 2:10 3:19 4:20 5:20 6:20").at("/luck").asBoolean()).isFalse();
  }

  @Test
  void smallCountsGetTheChanceThatAListOfAllRollsGives() throws IOException {
    // Of the 1,024 ways for ten tosses to fall, 22 have nine or more alike.
    assertThat(json("d2", "1:9 2:1").at("/p").asDouble()).isCloseTo(22 / 1024.0, within(1e-12));
    // Of the 1,296 rolls of four dice, 6 have all alike and 120 have three.
    assertThat(json("d6", "6 6 6 1").at("/p").asDouble()).isCloseTo(126 / 1296.0, within(0.007));
  }

  @Test
  void neverCallsADieFairAndSaysWhatItCouldHaveMissed() {
    assertThat(text("d6", "1:20 2:20 3:20 4:20 5:20 6:20"))
        .contains("Luck can explain", "have not been shown to be unfair")
        .containsPattern("If 6 really came up (29|30)% of the time, and not 17%");
    assertThat(text("d2", "1 2 2")).contains("could miss any bias");
  }

  @ParameterizedTest
  @CsvSource({"6, 120", "2, 50", "20, 600", "6, 18"})
  void theStatedBiasIsMissedAboutOneTimeInFive(int sides, int rolls) {
    double[] fair = DoubleStream.generate(() -> 1.0 / sides).limit(sides).toArray();
    double truth =
        new GoodnessOfFit(
                fair, LongStream.generate(() -> rolls / sides).limit(sides).toArray(), 0.05)
            .missable(0)
            .orElseThrow();
    Random random = new Random(7);
    Map<Long, Boolean> verdicts = new HashMap<>();
    int missed = 0;
    for (int run = 0; run < 2000; run++) {
      long[] counts = new long[sides];
      for (int roll = 0; roll < rolls; roll++) {
        counts[random.nextDouble() < truth ? 0 : 1 + random.nextInt(sides - 1)]++;
      }
      // With equal chances, the verdict depends only on the sum of the counts' squares.
      missed +=
          verdicts.computeIfAbsent(
                  LongStream.of(counts).map(count -> count * count).sum(),
                  unused -> new GoodnessOfFit(fair, counts, 0.05).isPastLuck())
              ? 0
              : 1;
    }
    assertThat(missed / 2000.0).isBetween(0.16, 0.24);
  }

  @Test
  void rareOutcomesAreCountedTogether() throws IOException {
    JsonNode fit =
        json(
            "d100",
            IntStream.rangeClosed(1, 100)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(" ")));
    assertThat(fit.findValuesAsText("outcome")).hasSize(20).startsWith("1 to 5");
    assertThat(fit.findValuesAsText("observed")).containsOnly("5");
    assertThat(json("d6!", "1 2 3 9 14 2 1 5 5 4 3 8 7 1 1 2").findValuesAsText("outcome"))
        .containsExactly("1 to 2", "3 to 4", "5 or more");
  }
}
