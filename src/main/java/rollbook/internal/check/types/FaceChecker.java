package rollbook.internal.check.types;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.NameErrors;
import rollbook.internal.check.resolve.NameScope;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Words;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Inflection;

/** Checks lists of faces, and refuses those that the dice can never show. */
record FaceChecker(Site site) {
  /** Checks faces that are looked for on dice with these contents. */
  FaceSet among(Contents contents, List<Face> faces) {
    if (!faces.isEmpty() && FaceMatcher.isNeeded(contents, faces)) {
      FaceMatcher.Matched matched = new FaceMatcher(site, contents).match(faces);
      site.typed.matches.put(faces.get(0), matched);
      return new FaceSet(
          matched.numbers().intervals(),
          false,
          false,
          matched.words().keySet().stream()
              .flatMap(face -> face.words().stream())
              .collect(Collectors.toSet()));
    }
    List<Interval> ranges = new ArrayList<>();
    Set<String> words = new HashSet<>();
    Set<Boolean> parities = new HashSet<>();
    for (Face written : faces) {
      Face face = resolved(written, contents, true);
      String word = face.word();
      if (word != null) {
        words.add(word);
      } else if (face instanceof Face.Parity parity) {
        contents.requireShown(NumberSet.EVERY_FACE, "a number", face.span());
        parities.add(parity.even());
      } else {
        ranges.add(
            face instanceof Face.Range range
                ? range(range, contents)
                : single((Face.Single) face, contents));
      }
    }
    return new FaceSet(ranges, parities.contains(true), parities.contains(false), words);
  }

  /** The face, with a bare name taken as a word or as a value. Refuses a word that cannot show. */
  Face resolved(Face written, Contents contents, boolean mayBeWord) {
    Face face =
        written instanceof Face.Bare bare
            ? new Face.Single(meaning(bare, contents, mayBeWord), bare.span())
            : written;
    site.typed.faceMeanings.put(written, face);
    String word = face.word();
    if (word != null && mayBeWord && !contents.isBlank()) {
      contents.requireShown(word, face.span());
    }
    return face;
  }

  private Expression meaning(Face.Bare bare, Contents contents, boolean mayBeWord) {
    Name name = bare.name();
    String word = name.key().equals(WordFace.BLANK) ? WordFace.BLANK : CoinSide.of(name);
    if (word == null && site.scope.meaning(name) == NameScope.Meaning.UNKNOWN) {
      word = Inflection.among(name.text(), contents.vocabulary());
    }
    Variable variable = site.scope.variable(name);
    boolean hidden =
        (variable != null && site.typeOf(variable).hasWords())
            || (site.scope.isSet(name) && contents.words().isEmpty());
    if (word != null && mayBeWord && !hidden) {
      return new Expression.Word(word, name.span());
    } else if (!bare.nameAllowed()) {
      throw NameErrors.notAFace(name, site.scope);
    }
    return name;
  }

  private Interval range(Face.Range range, Contents contents) {
    site.whole(range.low());
    site.whole(range.high());
    requireAscending(range);
    contents.requireShown(
        new Interval(
            range.low() instanceof Literal low ? low.value().longValue() : Words.LEAST_NUMBER,
            range.high() instanceof Literal high ? high.value().longValue() : Long.MAX_VALUE),
        range.span().text(),
        range.span());
    return known(range.low(), range.high());
  }

  private Interval known(@Nullable Expression from, @Nullable Expression to) {
    ConstantEvaluator constants = site.checker.constants();
    Long low =
        from == null ? Long.valueOf(Words.LEAST_NUMBER) : constants.wholeOrNull(from, site.scope);
    Long high = to == null ? Long.valueOf(Long.MAX_VALUE) : constants.wholeOrNull(to, site.scope);
    return low == null || high == null ? Interval.EMPTY : new Interval(low, high);
  }

  private static void requireAscending(Face.Range range) {
    Site.requireAscending(
        range.low(),
        range.high(),
        range.span(),
        "This range is empty, as its higher end stands first.",
        "%s to %s");
  }

  private Interval single(Face.Single face, Contents contents) {
    Span span = face.span();
    ValueType type = site.type(face.value());
    if (type.hasWords() && contents.words().isEmpty() && !contents.isBlank()) {
      throw Refusal.at(
          "no-such-face",
          span,
          "`"
              + span.text()
              + "` is a word, but only numbers can come up on "
              + contents.written()
              + ".",
          "Look for a number instead.");
    } else if (type.hasWords()) {
      contents.requireSingleWords(span);
      type.requireOneValue(span);
    } else if (face.value() instanceof Literal literal && !type.isUnknown()) {
      long number = literal.value().longValue();
      contents.requireShown(Interval.of(number), Long.toString(number), span);
      Site.requireWhole(literal);
    } else if (!type.isUnknown()) {
      contents.requireShown(NumberSet.EVERY_FACE, "a number", span);
    }
    return known(face.value(), face.value());
  }

  /** Checks a test of whether a number, a word or one die with words is one of the faces. */
  void test(ValueType subject, List<Face> faces, Span span) {
    Contents contents = subject.contents();
    if (subject.showsWords() && contents.most() <= 1) {
      among(contents, faces);
      return;
    }
    subject.requireOneValue(span);
    for (Face written : faces.stream().flatMap(Face::leaves).toList()) {
      Face face = resolved(written, contents, subject.hasWords() || subject.isUnknown());
      ValueType other =
          face instanceof Face.Single single ? site.type(single.value()) : ValueType.WHOLE;
      if (subject.hasWords()) {
        testWord(contents, face, other);
      } else if (face instanceof Face.Range range) {
        requireAscending(range);
        Stream.of(range.low(), range.high()).filter(Objects::nonNull).forEach(site::number);
      } else if (face instanceof Face.Property property && property.of() != null) {
        site.number(property.of());
      } else if (!subject.isUnknown()) {
        other.asNumber(face.span());
      }
      other.requireOneValue(face.span());
    }
  }

  private static void testWord(Contents contents, Face face, ValueType other) {
    if (face.word() != null) {
      contents.requireSingleWords(face.span());
    } else if (!other.hasWords() && !other.isUnknown()) {
      throw Refusal.at(
          "type", face.span(), "A word is never a number.", "Look for a word, in quotes.");
    }
  }
}
