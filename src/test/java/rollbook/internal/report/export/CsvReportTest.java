package rollbook.internal.report.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import rollbook.internal.answer.Results;
import rollbook.internal.report.Played;

class CsvReportTest {
  private static List<CSVRecord> rows(Results results) throws IOException {
    CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
    List<CSVRecord> rows = CSVParser.parse(CsvReport.of(results), format).getRecords();
    assertThat(rows).allMatch(CSVRecord::isConsistent);
    return rows;
  }

  private static List<String> columns(List<CSVRecord> rows, String... names) {
    return rows.stream()
        .map(row -> Stream.of(names).map(row::get).collect(Collectors.joining("|")))
        .toList();
  }

  @Test
  void hasARowForEachFigureInAnyLocale() throws IOException {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      List<CSVRecord> rows =
          rows(
              Played.both(
                  "input count = 1; x = count d2 / 2; show table of x; show mean x", "count=1,2"));
      assertThat(
              columns(rows, "input.count", "kind", "outcome", "exact", "numerator", "denominator"))
          .containsExactly(
              "1|distribution|0.5|0.5|1|2",
              "1|distribution|1|0.5|1|2",
              "1|mean||0.75|3|4",
              "2|distribution|1|0.25|1|4",
              "2|distribution|1.5|0.5|1|2",
              "2|distribution|2|0.25|1|4",
              "2|mean||1.5|3|2");
      CSVRecord first = rows.get(0);
      assertThat(Double.parseDouble(first.get("simulated")))
          .isEqualTo(Long.parseLong(first.get("count")) / 1000.0)
          .isBetween(Double.valueOf(first.get("low")), Double.valueOf(first.get("high")));
      assertThat(columns(rows, "trials", "seed", "confidence")).containsOnly("1000|42|0.95");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void keepsEveryRowAndChancesTooSmallForADouble() throws IOException {
    List<CSVRecord> rows = rows(Played.exact("show distribution of 400d10"));
    assertThat(rows).hasSize(3601);
    assertThat(new BigDecimal(rows.get(0).get("exact"))).isEqualByComparingTo("1e-400");
  }

  @Test
  void wordsAreNeverFormulasButNumbersKeepTheirSign() throws IOException {
    List<CSVRecord> rows =
        rows(
            Played.exact(
                "x = -d1; w = if d2 = 1 then \"@a, b\" otherwise \" +c\"\n"
                    + "show distribution of x, w as \"=1+1\""));
    assertThat(columns(rows, "question", "outcome", "outcome_2"))
        .containsExactly("'=1+1|-1|' +c", "'=1+1|-1|'@a, b");
  }

  @Test
  void verdictsAndWaysHaveRows() throws IOException {
    List<CSVRecord> rows =
        rows(Played.exact("roll 3d6; compare sum = 9 versus sum = 10; show ways to sum = 9"));
    assertThat(columns(rows, "kind", "outcome", "numerator"))
        .containsExactly(
            "chance|sum = 9|25",
            "chance|sum = 10|1",
            "exact_verdict|less|",
            "combinations||6",
            "orderings||25");
  }
}
