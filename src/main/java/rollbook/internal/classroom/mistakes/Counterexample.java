package rollbook.internal.classroom.mistakes;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Story;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Walk;

/**
 * Dice on which the right rules and a misreading end differently. One of the two may use only the
 * first of them.
 *
 * @param faces those that the right rules use
 * @param mistakenFaces those that the misreading uses
 * @param right how the right rules end, where the two differ; likewise {@code mistaken}
 */
public record Counterexample(
    Map<String, InputValue> inputs,
    List<String> faces,
    List<String> mistakenFaces,
    Map<String, String> right,
    Map<String, String> mistaken) {
  private static final int TRIES = 400;

  /** A roll that changes who wins is worth looking for a little longer. */
  private static final int TRIES_FOR_AN_OUTCOME = 30;

  private static final int MOST_FACES = 40;
  private static final int MOST_FAILURES = 3;

  /** As in "gives damage = 9; the mistake gives damage = 5". */
  public String difference() {
    String other =
        faces.equals(mistakenFaces) ? "" : ", which rolls " + String.join(",", mistakenFaces) + ",";
    return "gives " + listed(right) + "; the mistake" + other + " gives " + listed(mistaken);
  }

  private static String listed(Map<String, String> values) {
    return values.entrySet().stream()
        .map(one -> one.getKey() + " = " + one.getValue())
        .collect(Collectors.joining(", "));
  }

  /** What follows the rule file's name, for {@code rollbook roll} to play it. */
  public List<String> arguments() {
    return Stream.concat(
            Inputs.arguments(inputs).stream(), Stream.of("--dice", String.join(",", faces)))
        .toList();
  }

  /** Looks among seeded rolls, and rolls with many equal dice; runs both rules on what it gives. */
  static Optional<Counterexample> find(Rules right, Rules wrong, Map<String, InputValue> inputs) {
    Random random = new Random(1);
    Set<List<String>> tried = new HashSet<>();
    Counterexample found = null;
    int tries = TRIES;
    int failures = 0;
    int tooLong = 0;
    for (int seed = 0; seed < tries && failures < MOST_FAILURES && tooLong < 40; seed++) {
      List<String> faces;
      try {
        faces = faces((seed % 2 == 0 ? right : wrong).roll(inputs, seed));
      } catch (Refusal refusal) {
        failures++;
        continue;
      }
      if (faces.isEmpty()
          || faces.size() > MOST_FACES
          || faces.stream().anyMatch(face -> face.matches("(?s).*[,\"“”].*"))) {
        tooLong++;
        continue;
      }
      for (List<String> dice : List.of(faces, clumped(faces, random))) {
        Counterexample roll = tried.add(dice) ? on(dice, right, wrong, inputs) : null;
        if (roll != null && roll.right().containsKey("outcome")) {
          return Optional.of(roll);
        }
        if (roll != null && found == null) {
          found = roll;
          tries = seed + TRIES_FOR_AN_OUTCOME;
        }
      }
    }
    return Optional.ofNullable(found);
  }

  private static List<String> faces(Story story) {
    return Walk.only(story.steps(), Story.Rolled.class).stream()
        .flatMap(rolled -> rolled.faces().stream())
        .toList();
  }

  /** Misreadings of "each" and "at least" show on many equal dice, which are seldom rolled. */
  private static List<String> clumped(List<String> faces, Random random) {
    String common = faces.get(random.nextInt(faces.size()));
    double share = random.nextDouble();
    return faces.stream().map(face -> random.nextDouble() < share ? common : face).toList();
  }

  private static @Nullable Counterexample on(
      List<String> dice, Rules right, Rules wrong, Map<String, InputValue> inputs) {
    Story told = forced(right, inputs, dice);
    Story mistold = told == null ? null : forced(wrong, inputs, dice);
    if (told == null || mistold == null) {
      return null;
    }
    Map<String, String> mistaken = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    mistaken.putAll(mistold.ending());
    Map<String, String> ours = new LinkedHashMap<>();
    Map<String, String> theirs = new LinkedHashMap<>();
    told.ending()
        .forEach(
            (name, value) -> {
              String other = mistaken.get(name);
              // A list is a pool: that it differs need not change any result.
              if (other != null && !other.equals(value) && !(value + other).contains(",")) {
                ours.put(name, value);
                theirs.put(name, other);
              }
            });
    return ours.isEmpty()
        ? null
        : new Counterexample(
            inputs,
            dice.subList(0, faces(told).size()),
            dice.subList(0, faces(mistold).size()),
            ours,
            theirs);
  }

  private static @Nullable Story forced(
      Rules rules, Map<String, InputValue> inputs, List<String> dice) {
    for (int count = dice.size(); count > 0; count--) {
      try {
        Story story = rules.roll(inputs, dice.subList(0, count));
        return faces(story).size() == count ? story : null;
      } catch (Refusal refusal) {
        // Fewer dice cannot help a trial that failed, wanted more, or was given a wrong face.
        if (!refusal.code().equals(Rules.UNUSED_FACES)) {
          return null;
        }
      }
    }
    return null;
  }
}
