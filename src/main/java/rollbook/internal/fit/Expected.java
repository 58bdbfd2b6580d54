package rollbook.internal.fit;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Run;

/**
 * The outcomes that one question can have, with their chances, and the ways that people write them.
 */
final class Expected {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?\\d{1,18}(\\.\\d{1,18})?|-?\\d{1,18}/[1-9]\\d{0,17}");

  private static final Map<String, List<String>> OTHER_WORDS =
      Map.of(
          "true",
          List.of("yes", "y"),
          "false",
          List.of("no", "n"),
          "win",
          List.of("won"),
          "lose",
          List.of("lost", "loss"));

  private final String label;
  private final List<Answer.Row> rows;
  private final Map<String, Integer> places = new HashMap<>();

  private Expected(String label, List<Answer.Row> rows) {
    this.label = label;
    this.rows =
        rows.stream().filter(row -> row.exact() != null && row.exact().value() > 0).toList();
    Map<String, Set<Integer>> loose = new HashMap<>();
    for (int at = 0; at < this.rows.size(); at++) {
      String name = key(name(at));
      List<String> spellings = new ArrayList<>(OTHER_WORDS.getOrDefault(name, List.of()));
      if (!name.isEmpty() && Character.isLetter(name.charAt(0))) {
        spellings.addAll(List.of(name.substring(0, 1), name + "s", name.replaceFirst("s$", "")));
      }
      for (String spelling : spellings) {
        loose.computeIfAbsent(spelling, unused -> new HashSet<>()).add(at);
      }
      places.put(name, at);
    }
    loose.forEach(
        (spelling, meant) ->
            places.computeIfAbsent(
                spelling, unused -> meant.size() == 1 ? meant.iterator().next() : null));
  }

  /** A run's distributions of one value, and then its chances, each as a table of yes and no. */
  static List<Expected> in(Run run) {
    List<Expected> tables = new ArrayList<>();
    List<Expected> chances = new ArrayList<>();
    for (Answer answer : run.answers()) {
      if (answer instanceof Answer.Table table && table.columns().size() == 1) {
        tables.add(new Expected(table.label(), table.rows()));
      } else if (answer instanceof Answer.Figure figure
          && figure.kind() == Answer.Kind.CHANCE
          && figure.exact() != null) {
        Exact rest = Exact.irrational(1 - figure.exact().value());
        // Pupils who were asked for the chance of a win write down wins and losses.
        boolean ofWin = figure.label().equals("chance of win");
        chances.add(
            new Expected(
                figure.label(),
                List.of(
                    new Answer.Row(new Outcome.Word(ofWin ? "win" : "yes"), figure.exact(), null),
                    new Answer.Row(new Outcome.Word(ofWin ? "lose" : "no"), rest, null))));
      }
    }
    tables.addAll(chances);
    return tables;
  }

  static boolean isNumber(String text) {
    return NUMBER.matcher(text.replace('−', '-')).matches();
  }

  /** The same for every way to write a number, and for a word in any letter case. */
  private static String key(String text) {
    String plain = text.replace('−', '-').toLowerCase(Locale.ROOT);
    if (!isNumber(plain)) {
      return plain;
    }
    String[] parts = plain.split("/", -1);
    BigDecimal top = new BigDecimal(parts[0]);
    return Fraction.of(
            top.unscaledValue(),
            parts.length > 1 ? new BigInteger(parts[1]) : BigInteger.TEN.pow(top.scale()))
        .toString();
  }

  String label() {
    return label;
  }

  /** What the outcomes are of: "sum" for "distribution of sum". */
  String subject() {
    return label.replaceFirst("^(distribution|chance) of ", "");
  }

  int size() {
    return rows.size();
  }

  String name(int outcome) {
    return rows.get(outcome).outcome().text();
  }

  double chance(int outcome) {
    return Objects.requireNonNull(rows.get(outcome).exact()).value();
  }

  boolean isOfNumbers() {
    return !rows.isEmpty() && isNumber(name(0));
  }

  /** The outcome that a text stands for, or -1. */
  int find(String text) {
    return places.getOrDefault(key(text), -1);
  }

  boolean has(String text) {
    return find(text) >= 0;
  }

  /** Whether rarer outcomes than the last were left unresolved. */
  boolean isEndless() {
    return rows.stream().anyMatch(row -> row.exact() != null && row.exact().unresolved() > 0);
  }

  /** Whether a text is an outcome, or a number that might be meant as one. */
  boolean isValue(String text) {
    return has(text) || isNumber(text);
  }
}
