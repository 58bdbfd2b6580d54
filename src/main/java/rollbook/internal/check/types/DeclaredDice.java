package rollbook.internal.check.types;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.core.Interval;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/** Types each {@code die} and {@code deck} once. */
public final class DeclaredDice {
  static final Contents COIN =
      new Contents(
          NumberSet.NONE,
          new LinkedHashSet<>(CoinSide.WORDS.stream().map(WordFace::of).toList()),
          1,
          null,
          "a coin");

  /** A faulty declaration has empty contents. */
  private record Checked(Contents contents, TypedBody faces) {}

  private final TypeChecker checker;
  private final Map<String, Checked> checked = new HashMap<>();

  DeclaredDice(TypeChecker checker) {
    this.checker = checker;
  }

  /** Every word on a die or card of the file. */
  static Set<String> vocabulary(FileSymbols file) {
    Set<String> all = new HashSet<>();
    for (OwnDie die : Walk.only(List.copyOf(file.declared()), OwnDie.class)) {
      for (Declaration.Side side : die.sides()) {
        all.addAll(wordsOn(side.face(), true));
        Walk.only(
                Walk.expressions(side.last() == null ? side.face() : side.last()),
                Expression.Word.class)
            .forEach(word -> all.add(word.text()));
      }
    }
    return all;
  }

  /** The words of each side; none for a number, as {@code blank} is among numbers. */
  public static List<WordFace> words(OwnDie die) {
    boolean wordy = die.sides().stream().anyMatch(side -> !wordsOn(side.face(), false).isEmpty());
    return die.sides().stream()
        .map(side -> new WordFace(side.last() == null ? wordsOn(side.face(), wordy) : List.of()))
        .toList();
  }

  private static List<String> wordsOn(Expression face, boolean blankIsWord) {
    List<String> words = new ArrayList<>();
    Expression rest = face;
    while (rest instanceof Expression.Binary both
        && both.operator() == Operator.PLUS
        && both.right() instanceof Expression.Word last) {
      words.add(last.text());
      rest = both.left();
    }
    if (rest instanceof Expression.Word first) {
      words.add(first.text());
      Collections.reverse(words);
      return words;
    }
    return blankIsWord && isBlank(face) ? List.of(WordFace.BLANK) : List.of();
  }

  private static boolean isBlank(Expression face) {
    return face instanceof Name name && name.key().equals(WordFace.BLANK);
  }

  /** The annotations of a declaration's faces; null if nothing has used it. */
  public @Nullable TypedBody faces(OwnDie die) {
    Checked known = checked.get(die.name().key());
    return known == null ? null : known.faces;
  }

  /** What one such die or card may show. */
  Contents contents(OwnDie die, Span use, Site user) {
    Checked known = checked.get(die.name().key());
    if (known == null) {
      known = checker.once(die, use, () -> check(die));
      checked.put(die.name().key(), known);
    }
    user.findings.uses.add(known.faces);
    return known.contents;
  }

  private Checked check(OwnDie die) {
    TypeInference inference =
        new TypeInference(
            checker, ResolvedBody.definition(checker.file(), List.of(), List.of()), die, List.of());
    List<WordFace> words = words(die);
    List<Interval> numbers = new ArrayList<>();
    Set<WordFace> faces = new LinkedHashSet<>();
    Findings findings =
        inference.atEnd(
            site -> {
              for (int at = 0; at < words.size(); at++) {
                List<WordFace> both = NumberedSide.faces(die.sides().get(at), checker.constants());
                if (!both.isEmpty()) {
                  faces.addAll(both);
                  both.forEach(
                      face -> numbers.add(Interval.of(Objects.requireNonNull(face.number()))));
                } else if (words.get(at).words().isEmpty()) {
                  numbers.add(numbered(die.sides().get(at), site));
                } else {
                  faces.add(words.get(at));
                }
              }
            });
    return new Checked(
        findings.diagnostics.isEmpty()
            ? new Contents(
                NumberSet.union(numbers.stream()), faces, 1, null, "`" + die.name().text() + "`")
            : Contents.EMPTY,
        inference.finish());
  }

  private Interval numbered(Declaration.Side side, Site site) {
    Expression face = side.face();
    if (face instanceof Expression.Binary range
        && range.operator() == Operator.MINUS
        && range.left() instanceof Literal
        && range.right() instanceof Literal) {
      throw Refusal.at(
          "range-or-difference",
          range.span(),
          "This could be a range of faces or a difference.",
          "For the range, write `"
              + range.left().span().text()
              + " to "
              + range.right().span().text()
              + "`.",
          "For the difference, write its value.");
    } else if (face instanceof Expression.Join list
        && list.parts().size() > 1
        && list.parts().stream().allMatch(DeclaredDice::isWritten)) {
      throw Refusal.at(
          "list-or-sum",
          list.span(),
          "In square brackets, these would be added up into one face.",
          list.parts().stream()
              .map(Wording::of)
              .collect(
                  Collectors.joining(", ", "For a face each, leave the brackets out: `", "`.")));
    } else if (isBlank(face)) {
      site.means(face, Literal.of(0, face.span()));
    } else {
      site.whole(face);
    }
    site.whole(side.last());
    Expression last = side.last() == null ? face : side.last();
    Long low = isWritten(face) ? checker.constants().wholeOrNull(face, site.scope) : null;
    Long high = isWritten(last) ? checker.constants().wholeOrNull(last, site.scope) : null;
    return low == null || high == null || low > high
        ? NumberSet.EVERY_FACE
        : new Interval(low, high);
  }

  private static boolean isWritten(Expression face) {
    return face instanceof Literal
        || (face instanceof Expression.Unary minus && minus.operand() instanceof Literal);
  }
}
