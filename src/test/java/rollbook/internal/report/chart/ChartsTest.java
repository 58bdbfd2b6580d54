package rollbook.internal.report.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.NodeList;
import rollbook.internal.answer.Results;
import rollbook.internal.engine.Settings;
import rollbook.internal.report.Played;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Chart.Point;
import rollbook.internal.source.Refusal;

class ChartsTest {
  private static Chart plot(Results results) {
    return Played.charts(results).get(0);
  }

  /** The words of a chart, which must be well-formed XML with no number missing. */
  private static List<String> words(Results results) throws Exception {
    byte[] svg = Charts.svg(Played.document(results));
    assertThat(new String(svg, StandardCharsets.UTF_8)).doesNotContain("NaN", "<script");
    NodeList texts =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg))
            .getElementsByTagName("text");
    return IntStream.range(0, texts.getLength())
        .mapToObj(at -> texts.item(at).getTextContent())
        .toList();
  }

  @Test
  void aHistogramHasABinForEachWholeNumber() {
    Chart plot = plot(Played.both("show distribution of 2 * d3"));
    assertThat(plot.shape()).isEqualTo(Chart.Shape.HISTOGRAM);
    assertThat(plot.points().map(Point::x)).containsExactly(2.0, 3.0, 4.0, 5.0, 6.0);
    assertThat(plot.points().map(Point::exact))
        .containsExactly(1 / 3.0, 0.0, 1 / 3.0, 0.0, 1 / 3.0);
    assertThat(plot.points().filter(p -> p.low() < p.simulated() && p.simulated() < p.high()))
        .hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"d5000, wide", "100d100, tails", "d100 / 10, wide", "d100 - d100 * 20, wide"})
  void aWideHistogramKeepsItsChanceAndSaysWhatItDid(String dice, String note) {
    Chart plot = plot(Played.exact("show distribution of " + dice));
    assertThat(plot.points().count()).isBetween(30L, 600L);
    assertThat(plot.points().mapToDouble(Point::exact).sum()).isBetween(0.9999, 1.000001);
    assertThat(String.join(" ", plot.caption())).contains(note);
  }

  @Test
  void aSweepHasALineForEachOtherInputWithItsPeak() throws Exception {
    Results results =
        Played.both(
            "input n = 1; input t = 1; roll n d6; show chance of sum = t", "n=2,4", "t=2..20");
    assertThat(plot(results).points().filter(Point::peak).map(Point::x)).containsExactly(7.0, 14.0);
    assertThat(words(results))
        .contains("t", "chance of sum = t", "n = 2: highest (16.67%) at t = 7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "show table of d6; show table of 2d4 | LINES | 2d4",
        "x = d4; y = x + d2; show table of x, y | GRID | 12.50%",
        "x = d2; show table of x, d2, d2 | BARS | 2, 1, 2",
        "win if d4 = 1 | BARS | lose",
        "show chance of d4 = 1 | BARS | 25%",
        "show chance of d4 = 5 | BARS | 0%",
        "show mean of -d4 | BARS | -2.5",
        "show table of 7 | HISTOGRAM | 7",
        "show table of d3 / 2 | BARS | 3/2",
        "show table of d2 + 9000000000000000000 | BARS | 9000000000000000002",
        "roll 30d6; show chance of all 6s | BARS | 4.5e-24",
        "roll 2d4; compare sum = 2 versus sum = 5 | BARS | 6.25%"
      })
  void everyKindOfAnswerGetsItsChart(String rules, Chart.Shape shape, String word)
      throws Exception {
    for (Settings.Mode mode : Settings.Mode.values()) {
      Results results = Played.of(mode, rules);
      assertThat(plot(results).shape()).isEqualTo(shape);
      List<String> words = words(results);
      if (mode != Settings.Mode.SIMULATE) {
        assertThat(words).contains(word);
      }
    }
  }

  @Test
  void inputsTooLargeForAnAxisGetABarEach() throws Exception {
    String rules = "input n = 1; show chance of d6 > n mod 6";
    assertThat(words(Played.exact(rules, "n=9000000000000000000..9000000000000000002")))
        .contains("n = 9000000000000000001");
    assertThat(words(Played.exact(rules, "n=90000000000000..90000000000002")))
        .contains("90,000,000,000,001");
  }

  @Test
  void labelsStayTextInAnyScript() throws Exception {
    String label = "</text><script>&骰子 Ω";
    assertThat(words(Played.exact("show chance of d2 = 1 as \"" + label + "\""))).contains(label);
  }

  @Test
  void aPngShowsTheBarsAndIsTheSameEachTime() throws IOException {
    Results results = Played.both("show distribution of 3d6");
    byte[] png = Charts.png(Played.document(results));
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(image.getWidth()).isEqualTo(1600);
    int[] pixels = image.getRGB(0, 0, 1600, image.getHeight(), null, 0, 1600);
    assertThat(IntStream.of(pixels).filter(pixel -> pixel == ChartStyle.BAR.getRGB()).count())
        .isGreaterThan(pixels.length / 10);
    assertThat(Charts.png(Played.document(results))).isEqualTo(png);
  }

  @Test
  void nothingToDrawIsRefused() {
    assertThatThrownBy(() -> Charts.svg(Played.document(Played.both("show first 3 of d6"))))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("nothing to chart");
  }
}
