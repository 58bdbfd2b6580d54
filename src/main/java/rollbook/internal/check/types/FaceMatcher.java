package rollbook.internal.check.types;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Interval;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;

/**
 * Tries faces such as "prime" or "a red king" on every face that the dice can show, so that the
 * core gets a plain list. Each method says how many times one face counts.
 */
public final class FaceMatcher {
  private static final long MOST_FACES = 100_000;

  /**
   * The numbers that match, and the faces with words that do, each with how many times it counts.
   */
  public record Matched(NumberSet numbers, Map<WordFace, Integer> words) {
    boolean isEmpty() {
      return numbers.isEmpty() && words.isEmpty();
    }
  }

  private final Site site;
  private final Contents contents;

  FaceMatcher(Site site, Contents contents) {
    this.site = site;
    this.contents = contents;
  }

  /** Whether the faces cannot be given to the core as they are written. */
  static boolean isNeeded(Contents contents, List<Face> faces) {
    return contents.isPack()
        || contents.isPartlyUnstated()
        || faces.stream()
            .anyMatch(face -> face instanceof Face.Property || face instanceof Face.Combined);
  }

  Matched match(List<Face> faces) {
    faces.stream().flatMap(Face::leaves).forEach(this::check);
    List<Interval> numbers = new ArrayList<>();
    long tried = 0;
    for (Interval interval : contents.numbers().intervals()) {
      for (long offset = 0;
          offset == 0 || interval.low() + offset - 1 < interval.high();
          offset++) {
        if (++tried > MOST_FACES) {
          throw Refusal.at(
              "limit",
              faces.get(0).span(),
              "This is looked for face by face, so the dice must be written out, with at most "
                  + Limits.grouped(MOST_FACES)
                  + " faces.",
              "Name the faces in plain words, such as `5 or more`.");
        } else if (copies(faces, List.of(), interval.low() + offset) > 0) {
          numbers.add(Interval.of(interval.low() + offset));
        }
      }
    }
    Map<WordFace, Integer> words = new LinkedHashMap<>();
    for (WordFace face : contents.words()) {
      int copies = copies(faces, face.words(), face.number());
      if (copies > 0) {
        words.put(face, contents.isPack() ? 1 : copies);
      }
    }
    return new Matched(NumberSet.union(numbers.stream()), words);
  }

  private void check(Face written) {
    Face face = new FaceChecker(site).resolved(written, contents, true);
    if (face.word() != null || contents.isBlank()) {
      return;
    } else if (face instanceof Face.Single single && contents.isPack()) {
      contents.requireShown(Long.toString(constant(single.value())), face.span());
    } else if (contents.isPack()
        || (contents.isPartlyUnstated() && !(face instanceof Face.Single))) {
      throw Refusal.at(
          "two-readings",
          face.span(),
          contents.isPack()
              ? "Games differ on what an ace or a picture card is worth."
              : "The file does not say how likely each of the other faces is.",
          contents.isPack()
              ? "Name the cards: `a 2, 3 or 4`."
              : "Give each face its probability, or ask only about those that have one.");
    } else if (face instanceof Face.Single single && contents.isPartlyUnstated()) {
      contents.requireShown(Interval.of(constant(single.value())), face.span().text(), face.span());
    } else {
      contents.requireShown(NumberSet.EVERY_FACE, "a number", face.span());
    }
  }

  private long constant(Expression number) {
    Long value = site.checker.constants().wholeOrNull(number, site.scope);
    if (value == null) {
      throw Refusal.at(
          "not-constant",
          number.span(),
          "Only a whole number or an input can stand here.",
          "Name the faces in plain words: `count of (x) or more`.");
    }
    return value;
  }

  /** A word counts as often as it stands on the face, and a number once. */
  private int copies(List<Face> faces, List<String> words, @Nullable Long number) {
    int sum = faces.stream().mapToInt(face -> new Copies(words, number).of(face)).sum();
    return words.size() < 2 ? Math.min(sum, 1) : sum;
  }

  private final class Copies implements Face.Visitor<Integer> {
    private final List<String> words;
    private final @Nullable Long number;

    Copies(List<String> words, @Nullable Long number) {
      this.words = words;
      this.number = number;
    }

    int of(Face face) {
      return site.typed.meaning(face).accept(this);
    }

    private int once(boolean holds) {
      return holds ? 1 : 0;
    }

    @Override
    public Integer visitSingle(Face.Single face) {
      String word =
          face.word() != null
              ? face.word()
              : contents.isPack() ? Long.toString(constant(face.value())) : null;
      return word != null
          ? Collections.frequency(words, word)
          : once(number != null && number == constant(face.value()));
    }

    @Override
    public Integer visitRange(Face.Range face) {
      return once(
          number != null
              && (face.low() == null || number >= constant(face.low()))
              && (face.high() == null || number <= constant(face.high())));
    }

    @Override
    public Integer visitParity(Face.Parity face) {
      return once(number != null && (number % 2 == 0) == face.even());
    }

    @Override
    public Integer visitProperty(Face.Property face) {
      long other = face.of() == null ? 0 : constant(face.of());
      return once(
          number != null
              && switch (face.kind()) {
                case ABOVE -> number > other;
                case BELOW -> number < other;
                case MULTIPLE -> other == 0 ? number == 0 : number % other == 0;
                case FACTOR -> number > 0 && other % number == 0;
                case PRIME -> number > 1 && BigInteger.valueOf(number).isProbablePrime(100);
                case SQUARE -> number >= 0 && Math.pow(Math.rint(Math.sqrt(number)), 2) == number;
                case CUBE -> Math.pow(Math.rint(Math.cbrt(number)), 3) == number;
              });
    }

    @Override
    public Integer visitCombined(Face.Combined face) {
      return switch (face.logic()) {
        case ANY -> once(face.faces().stream().anyMatch(part -> of(part) > 0));
        case NONE -> once(face.faces().stream().noneMatch(part -> of(part) > 0));
        case ALL ->
            face.faces().stream().allMatch(part -> of(part) > 0) ? of(face.faces().get(0)) : 0;
      };
    }

    @Override
    public Integer visitBare(Face.Bare face) {
      throw new IllegalStateException("a bare face has been given its meaning");
    }
  }
}
