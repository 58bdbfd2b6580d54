package rollbook.internal.classroom.worksheet;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Sweep;
import rollbook.internal.experiment.GameKeys;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.spreadsheet.TypedText;

/**
 * Draws each student's inputs. docs/internals/classroom.md gives the derivation, which must never
 * change: teachers rely on it to make an old key again.
 */
public final class SheetAllocator {
  private final long seed;
  private final Requirements requirements;
  private final @Nullable Yaml distinct;
  private final List<String> varied;
  private final List<Map<String, InputValue>> candidates;
  private final List<Map<String, InputValue>> dealt = new ArrayList<>();
  private final Iterator<Map<String, InputValue>> undealt;

  SheetAllocator(long seed, Yaml.Fields file, Rules game, Limits limits) {
    this.seed = seed;
    this.candidates = candidates(file, game, limits);
    Set<String> named = new HashSet<>();
    candidates.forEach(inputs -> named.addAll(inputs.keySet()));
    this.varied = game.inputs(Map.of()).keySet().stream().filter(named::contains).toList();
    this.requirements =
        new Requirements(file.get("require").map(Yaml::items).orElse(List.of()), game, limits);
    this.distinct = file.get("distinct").filter(SheetAllocator::isYes).orElse(null);
    Map<BigInteger, Map<String, InputValue>> shuffled = new TreeMap<>();
    for (int at = 0; at < candidates.size(); at++) {
      shuffled.put(hash("", at), candidates.get(at));
    }
    this.undealt = shuffled.values().iterator();
  }

  private static boolean isYes(Yaml value) {
    if (!value.text().matches("(?i)yes|no|true|false")) {
      throw value.refuse("`distinct` is `yes` or `no`.");
    }
    return value.text().matches("(?i)yes|true");
  }

  /** Each of the file's {@code cases}, with every combination of its {@code vary}. */
  public static List<Map<String, InputValue>> candidates(
      Yaml.Fields file, Rules game, Limits limits) {
    Yaml vary = file.get("vary").orElse(null);
    Map<String, List<InputValue>> shared =
        vary == null ? Map.of() : GameKeys.inputs(vary, game, limits);
    List<Yaml> cases = file.get("cases").map(Yaml::items).orElse(List.of());
    if (cases.isEmpty()) {
      return Objects.requireNonNullElse(vary, file.map())
          .blaming(() -> combinations(shared, limits));
    }
    Map<Map<String, InputValue>, Map<String, InputValue>> all = new LinkedHashMap<>();
    for (Yaml one : cases) {
      Map<String, List<InputValue>> values = new HashMap<>(shared);
      values.putAll(GameKeys.inputs(one, game, limits));
      one.blaming(
          () -> {
            combinations(values, limits)
                .forEach(inputs -> all.putIfAbsent(game.inputs(inputs), inputs));
            Sweep.checkRuns(all.size(), limits);
            return all;
          });
    }
    return List.copyOf(all.values());
  }

  private static List<Map<String, InputValue>> combinations(
      Map<String, List<InputValue>> vary, Limits limits) {
    Map<String, List<InputValue>> ordered =
        new TreeMap<>(Comparator.comparing(TypedText::folded).thenComparing(Function.identity()));
    vary.forEach((name, values) -> ordered.put(name, values.stream().sorted().toList()));
    return Sweep.combinations(ordered, limits);
  }

  List<String> varied() {
    return varied;
  }

  /** The inputs of each student, in order. */
  List<Map<String, InputValue>> deal(List<Student> students) {
    if (allowed(1) == 0) {
      throw requirements.unmet(candidates);
    } else if (distinct != null && allowed(students.size()) < students.size()) {
      throw distinct.refuse(
          "There are %s, but only %s."
              .formatted(
                  Figures.count(students.size(), "student"),
                  Figures.count(dealt.size(), "different sheet")),
          "Give `vary` more values, widen `require`, or take out `distinct`.");
    }
    Set<Map<String, InputValue>> taken = new HashSet<>();
    return students.stream()
        .map(student -> draw(student, inputs -> distinct == null || taken.add(inputs)))
        .toList();
  }

  private Map<String, InputValue> draw(Student student, Predicate<Map<String, InputValue>> take) {
    if (student.number() > 0) {
      Map<String, InputValue> own = dealt.get((student.number() - 1) % allowed(student.number()));
      if (take.test(own)) {
        return own;
      }
    }
    BigInteger count = BigInteger.valueOf(candidates.size());
    for (int attempt = 0; ; attempt++) {
      Map<String, InputValue> inputs =
          candidates.get(hash(student.key(), attempt).mod(count).intValue());
      if (requirements.areMetBy(inputs) && take.test(inputs)) {
        return inputs;
      }
    }
  }

  /** How many candidates meet the requirements, counting no further than is enough. */
  int allowed(int enough) {
    while (dealt.size() < enough && undealt.hasNext()) {
      Map<String, InputValue> inputs = undealt.next();
      if (requirements.areMetBy(inputs)) {
        dealt.add(inputs);
      }
    }
    return Math.min(enough, dealt.size());
  }

  private BigInteger hash(String name, int number) {
    return sha256(seed + "\n" + name + "\n" + number);
  }

  public static BigInteger sha256(String text) {
    try {
      return new BigInteger(
          1, MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
