package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Run;

/**
 * One question, followed through all the runs.
 *
 * @param label one wording for all of them
 * @param answers by the index of the run; a variant may not ask the question at all
 * @param warnings those that travel with it in each run
 */
record Asked(String label, NavigableMap<Integer, Answer> answers, List<List<String>> warnings) {
  private static final Pattern TOKEN = Pattern.compile("(?<![\\w)])-\\d+|\\d+|\\p{L}+|(?s:.)");

  /**
   * Lines the answers up. A label may hold the value of an input, so within a variant answers match
   * by their place; variants match by the labels of their first runs.
   */
  static List<Asked> across(List<Run> runs) {
    Map<String, NavigableMap<Integer, Integer>> found = new LinkedHashMap<>();
    Map<List<Object>, List<String>> keysOfVariant = new HashMap<>();
    for (int at = 0; at < runs.size(); at++) {
      Run run = runs.get(at);
      List<String> keys =
          keysOfVariant.computeIfAbsent(
              List.of(Optional.ofNullable(run.variant()), run.answers().size()),
              unused -> keys(run));
      for (int place = 0; place < keys.size(); place++) {
        found.computeIfAbsent(keys.get(place), unused -> new TreeMap<>()).put(at, place);
      }
    }
    return found.values().stream().map(places -> of(places, runs)).toList();
  }

  private static Asked of(Map<Integer, Integer> places, List<Run> runs) {
    NavigableMap<Integer, Answer> answers = new TreeMap<>();
    List<List<String>> warnings = new ArrayList<>(Collections.nCopies(runs.size(), List.of()));
    places.forEach(
        (run, place) -> {
          answers.put(run, runs.get(run).answers().get(place));
          warnings.set(run, runs.get(run).warningsOf(place));
        });
    return new Asked(commonLabel(answers, runs), answers, warnings);
  }

  /** What the distribution with this label is of. */
  static String subject(String table) {
    return table.replaceFirst("^distribution of ", "");
  }

  /** What the mean of the distribution with this label is called. */
  static String meanLabel(String table) {
    return subject(table).equals(table) ? table + " (mean)" : "mean of " + subject(table);
  }

  /** What one row's chance in the distribution with this label is called. */
  static String chanceLabel(String table, String outcome) {
    return subject(table).equals("outcome")
        ? "chance of " + outcome
        : subject(table) + ": " + outcome;
  }

  static Answer.Figure named(String label, Answer.Figure figure) {
    return new Answer.Figure(
        figure.kind(), label, figure.exact(), figure.simulated(), figure.caveat());
  }

  private static List<String> keys(Run run) {
    Map<String, Integer> seen = new HashMap<>();
    List<String> keys = new ArrayList<>();
    for (Answer answer : run.answers()) {
      String key = (answer instanceof Answer.Figure figure ? figure.kind() : "") + answer.label();
      keys.add(seen.merge(key, 1, Integer::sum) + " " + key);
    }
    return keys;
  }

  /** The labels' shared words, with an input's name or an ellipsis where they differ. */
  private static String commonLabel(NavigableMap<Integer, Answer> answers, List<Run> runs) {
    String first = answers.firstEntry().getValue().label();
    if (answers.values().stream().allMatch(answer -> answer.label().equals(first))) {
      return first;
    }
    List<List<String>> labels = answers.values().stream().map(a -> tokens(a.label())).toList();
    List<Run> theirRuns = answers.keySet().stream().map(runs::get).toList();
    List<String> model = labels.get(0);
    boolean alike = labels.stream().allMatch(label -> label.size() == model.size());
    StringBuilder common = new StringBuilder();
    for (int at = 0; at < model.size(); at++) {
      int place = at;
      List<String> words = labels.stream().map(l -> place < l.size() ? l.get(place) : "").toList();
      if (words.stream().allMatch(model.get(at)::equals)) {
        common.append(model.get(at));
      } else if (alike) {
        String name = inputShowing(words, theirRuns);
        boolean glued = at + 1 < model.size() && Character.isLetter(model.get(at + 1).charAt(0));
        glued |= at > 0 && Character.isLetter(model.get(at - 1).charAt(0));
        common.append(glued ? "(" + name + ")" : name);
      } else {
        break;
      }
    }
    return alike ? common.toString() : common + "…";
  }

  private static String inputShowing(List<String> words, List<Run> runs) {
    List<String> fitting = new ArrayList<>();
    for (String input : runs.get(0).inputs().keySet()) {
      if (words.equals(runs.stream().map(r -> String.valueOf(r.inputs().get(input))).toList())) {
        fitting.add(input);
      }
    }
    return fitting.size() == 1 ? fitting.get(0) : "…";
  }

  private static List<String> tokens(String label) {
    return TOKEN.matcher(label).results().map(match -> match.group()).toList();
  }

  /** The answers of one kind, by the index of the run. */
  <T extends Answer> NavigableMap<Integer, T> answers(Class<T> kind) {
    NavigableMap<Integer, T> chosen = new TreeMap<>();
    answers.forEach(
        (run, answer) -> {
          if (kind.isInstance(answer)) {
            chosen.put(run, kind.cast(answer));
          }
        });
    return chosen;
  }
}
