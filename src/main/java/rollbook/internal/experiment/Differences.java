package rollbook.internal.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rollbook.internal.check.Sentence;
import rollbook.internal.engine.Rules;

/** Says in plain words how a variant differs from the rules that it was made from. */
final class Differences {
  private Differences() {}

  /** A sentence for each rule that is gone or new. */
  static List<String> between(Rules original, Rules changed) {
    List<String> gone = new ArrayList<>(sentences(original).stream().map(Sentence::text).toList());
    List<String> added = new ArrayList<>();
    for (Sentence sentence : sentences(changed)) {
      if (!gone.remove(sentence.text())) {
        added.add(sentence.text());
      }
    }
    if (gone.isEmpty() && added.isEmpty()) {
      return List.of("It has the same rules, in another order or with other questions.");
    }
    return Stream.concat(
            gone.stream().map("Leaves out: "::concat), added.stream().map("Has: "::concat))
        .toList();
  }

  /** All the rules of a game from a file of its own. */
  static List<String> whole(Rules game) {
    return sentences(game).stream()
        .filter(line -> line.topic() == Sentence.Topic.RULE)
        .map(line -> "– ".repeat(line.depth()) + line.text())
        .toList();
  }

  private static List<Sentence> sentences(Rules rules) {
    return rules.readBack(Map.of()).stream()
        .filter(line -> line.topic() != Sentence.Topic.QUESTION)
        .toList();
  }
}
