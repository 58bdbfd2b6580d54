package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.WordFace;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.source.Span;

/**
 * Reads the numbers of faces such as {@code 2 + "again"}. The core holds such a face as a word's
 * code, so each reading is put in terms of how many dice show which codes. Any other pool passes
 * through as it is.
 */
record FaceNumbers(FrameLowerer frame, Contents contents) {
  private static final Faces PLAIN =
      Faces.between(new Expr.Const(Words.LEAST_NUMBER), new Expr.Const(Long.MAX_VALUE));

  /** For each number that stands beside words, the faces that have it. */
  private Map<Long, Faces> byNumber() {
    Map<Long, Map<Long, Integer>> codes = new TreeMap<>();
    for (WordFace face : contents.words()) {
      if (face.number() != null) {
        codes
            .computeIfAbsent(face.number(), key -> new TreeMap<>())
            .put(frame.program.words.code(face), 1);
      }
    }
    Map<Long, Faces> faces = new TreeMap<>();
    codes.forEach(
        (number, words) -> faces.put(number, new Faces(List.of(), false, false, words, false)));
    return faces;
  }

  /** As a number: a pool gives its sum. */
  Expr summed(Expr value, Span span) {
    return value.type() == Type.POOL && contents.isNumbered()
        ? sum(value, span)
        : ExprBuilder.summed(value, span);
  }

  /** The sum of the numbers that the dice show, alone or beside words. */
  Expr sum(Expr dice, Span span) {
    Bindings lets = new Bindings(frame);
    Expr pool = lets.shared(dice);
    Expr sum = new Expr.Measure(pool, new Reading.Sum(PLAIN), span);
    for (Map.Entry<Long, Faces> like : byNumber().entrySet()) {
      if (like.getKey() != 0) {
        Expr count = ExprBuilder.count(pool, like.getValue(), span);
        sum =
            ExprBuilder.plus(
                sum,
                ExprBuilder.binary(BinaryOp.MULTIPLY, new Expr.Const(like.getKey()), count, span),
                span);
      }
    }
    return lets.around(sum);
  }

  /** The same dice, with their words left out. */
  Expr numbers(Expr dice, Span span) {
    if (!contents.isNumbered()) {
      return dice;
    }
    Bindings lets = new Bindings(frame);
    Expr pool = lets.shared(dice);
    List<Expr> parts = new ArrayList<>(List.of(new Expr.Filter(pool, PLAIN)));
    byNumber()
        .forEach(
            (number, faces) ->
                parts.add(
                    new Expr.Dice(
                        ExprBuilder.count(pool, faces, span),
                        new Die.Computed(new Expr.Const(number)),
                        span)));
    return lets.around(new Expr.Join(parts, span));
  }

  /** The faces, and with them those whose number is among them. */
  Faces including(Faces wanted, Bindings lets, Span span) {
    List<Faces.Range> ranges = new ArrayList<>(wanted.ranges());
    Map<Long, Integer> copies = new TreeMap<>(wanted.words());
    byNumber()
        .forEach(
            (number, faces) -> {
              Expr among = among(number, wanted, span);
              if (ExprBuilder.is(among, 1)) {
                faces.words().forEach(copies::putIfAbsent);
              } else if (!ExprBuilder.is(among, 0)) {
                for (long code : faces.words().keySet()) {
                  // A range that ends below its start is empty.
                  Expr.Atom end =
                      lets.shared(
                          ExprBuilder.choose(
                              among, new Expr.Const(code), new Expr.Const(code - 1)));
                  ranges.add(new Faces.Range(new Expr.Const(code), end));
                }
              }
            });
    return new Faces(ranges, wanted.evens(), wanted.odds(), copies, false);
  }

  private static Expr among(long number, Faces wanted, Span span) {
    Expr face = new Expr.Const(number);
    Expr among =
        (number % 2 == 0 ? wanted.evens() : wanted.odds()) ? ExprBuilder.ONE : ExprBuilder.ZERO;
    for (Faces.Range range : wanted.ranges()) {
      among =
          ExprBuilder.or(
              among,
              ExprBuilder.and(
                  ExprBuilder.binary(BinaryOp.AT_LEAST, face, range.low(), span),
                  ExprBuilder.binary(BinaryOp.AT_MOST, face, range.high(), span)));
    }
    return among;
  }
}
