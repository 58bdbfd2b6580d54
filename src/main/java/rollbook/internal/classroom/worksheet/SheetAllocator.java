package rollbook.internal.classroom.worksheet;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.engine.Sweep;
import rollbook.internal.source.Limits;
import rollbook.internal.spreadsheet.TypedText;

/**
 * Draws each student's inputs. docs/teaching.md gives the derivation, which must never change:
 * teachers rely on it to make an old key again.
 */
public final class SheetAllocator {
  private final long seed;
  private final Requirements requirements;
  private final List<Map<String, Long>> candidates;
  private final List<Map<String, Long>> dealt = new ArrayList<>();
  private final Iterator<Map<String, Long>> undealt;

  SheetAllocator(
      long seed, Map<String, List<Long>> vary, Requirements requirements, Limits limits) {
    this.seed = seed;
    this.requirements = requirements;
    Map<String, List<Long>> ordered =
        new TreeMap<>(Comparator.comparing(TypedText::folded).thenComparing(Function.identity()));
    vary.forEach((name, values) -> ordered.put(name, values.stream().sorted().toList()));
    this.candidates = Sweep.combinations(ordered, limits);
    NavigableMap<BigInteger, Map<String, Long>> shuffled = new TreeMap<>();
    for (int at = 0; at < candidates.size(); at++) {
      shuffled.put(hash("", at), candidates.get(at));
    }
    this.undealt = shuffled.values().iterator();
  }

  Map<String, Long> draw(Student student) {
    if (allowed(Math.max(1, student.number())) == 0) {
      throw requirements.unmet(candidates);
    }
    if (student.number() > 0) {
      return dealt.get((student.number() - 1) % dealt.size());
    }
    BigInteger count = BigInteger.valueOf(candidates.size());
    for (int attempt = 0; ; attempt++) {
      Map<String, Long> inputs = candidates.get(hash(student.key(), attempt).mod(count).intValue());
      if (requirements.areMetBy(inputs)) {
        return inputs;
      }
    }
  }

  /** How many candidates meet the requirements, counting no further than is enough. */
  int allowed(int enough) {
    while (dealt.size() < enough && undealt.hasNext()) {
      Map<String, Long> inputs = undealt.next();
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
