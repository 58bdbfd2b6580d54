package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.FaceMatcher;
import rollbook.internal.check.types.ValueType;
import rollbook.internal.check.types.WordFace;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Words;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;

/** Lowers lists of faces. */
record FaceLowerer(FrameLowerer frame) {
  /**
   * The faces, for dice with these contents; what must be worked out first goes to the bindings.
   */
  Faces among(Contents contents, List<Face> faces, Bindings lets) {
    contents.words().forEach(frame.program.words::code);
    FaceMatcher.Matched matched = frame.body.matched(faces);
    if (matched != null) {
      return matched(matched);
    }
    List<Faces.Range> ranges = new ArrayList<>();
    Set<String> words = new HashSet<>();
    Set<Boolean> parities = new HashSet<>();
    for (Face written : faces) {
      Face face = frame.body.meaning(written);
      if (face.word() != null) {
        words.add(face.word());
      } else if (face instanceof Face.Parity parity) {
        parities.add(parity.even());
      } else if (face instanceof Face.Range range) {
        ranges.add(
            new Faces.Range(
                range.low() == null ? new Expr.Const(Words.LEAST_NUMBER) : lets.whole(range.low()),
                range.high() == null ? new Expr.Const(Long.MAX_VALUE) : lets.whole(range.high())));
      } else {
        Expr.Atom one =
            lets.shared(ExprBuilder.whole(frame.plain(((Face.Single) face).value()), face.span()));
        ranges.add(new Faces.Range(one, one));
      }
    }
    Map<Long, Integer> copies = new TreeMap<>();
    for (WordFace face : contents.words()) {
      int wanted = (int) face.words().stream().filter(words::contains).count();
      if (wanted > 0) {
        copies.put(frame.program.words.code(face), wanted);
      }
    }
    return new FaceNumbers(frame, contents)
        .including(
            new Faces(ranges, parities.contains(true), parities.contains(false), copies, false),
            lets,
            faces.get(0).span());
  }

  Faces matched(FaceMatcher.Matched matched) {
    Map<Long, Integer> copies = new TreeMap<>();
    matched.words().forEach((face, times) -> copies.put(frame.program.words.code(face), times));
    return new Faces(
        matched.numbers().intervals().stream()
            .map(part -> new Faces.Range(new Expr.Const(part.low()), new Expr.Const(part.high())))
            .toList(),
        false,
        false,
        copies,
        false);
  }

  /** Whether a number, a word or one die with words is one of the faces. */
  Expr test(Expression subject, List<Face> faces) {
    Bindings lets = new Bindings(frame);
    ValueType type = frame.body.type(subject);
    Span span = subject.span();
    if (type.showsWords() && (type.hasWords() || type.contents().most() <= 1)) {
      Expr count =
          ExprBuilder.count(frame.dice(subject), among(type.contents(), faces, lets), span);
      return lets.around(ExprBuilder.binary(BinaryOp.AT_LEAST, count, ExprBuilder.ONE, span));
    }
    boolean readOnce =
        faces.size() == 1
            && !FaceLowerer.readsTwice(faces.get(0))
            && !(faces.get(0) instanceof Face.Range range
                && range.low() != null
                && range.high() != null);
    Test test =
        new Test(frame, readOnce ? frame.plain(subject) : lets.shared(frame.plain(subject)));
    Expr any = ExprBuilder.ZERO;
    for (int at = faces.size() - 1; at >= 0; at--) {
      any = ExprBuilder.or(frame.body.meaning(faces.get(at)).accept(test), any);
    }
    return lets.around(any);
  }

  private static boolean readsTwice(Face face) {
    return face instanceof Face.Combined || face instanceof Face.Property;
  }

  /** Whether one value is a face. */
  private record Test(FrameLowerer frame, Expr value) implements Face.Visitor<Expr> {
    @Override
    public Expr visitSingle(Face.Single face) {
      return ExprBuilder.binary(BinaryOp.EQUAL, value, frame.plain(face.value()), face.span());
    }

    @Override
    public Expr visitRange(Face.Range face) {
      return ExprBuilder.and(
          bound(BinaryOp.AT_LEAST, face.low(), face.span()),
          bound(BinaryOp.AT_MOST, face.high(), face.span()));
    }

    private Expr bound(BinaryOp op, @Nullable Expression end, Span span) {
      return end == null ? ExprBuilder.ONE : ExprBuilder.binary(op, value, frame.number(end), span);
    }

    @Override
    public Expr visitParity(Face.Parity face) {
      Expr rest = ExprBuilder.binary(BinaryOp.MOD, value, new Expr.Const(2), face.span());
      return ExprBuilder.binary(
          BinaryOp.EQUAL, rest, face.even() ? ExprBuilder.ZERO : ExprBuilder.ONE, face.span());
    }

    @Override
    public Expr visitProperty(Face.Property node) {
      Span span = node.span();
      Expr other = node.of() == null ? ExprBuilder.ZERO : frame.number(node.of());
      return switch (node.kind()) {
        case ABOVE -> ExprBuilder.binary(BinaryOp.MORE, value, other, span);
        case BELOW -> ExprBuilder.binary(BinaryOp.LESS, value, other, span);
        case MULTIPLE -> divides(other, value, span);
        case FACTOR ->
            ExprBuilder.and(
                ExprBuilder.binary(BinaryOp.AT_LEAST, value, ExprBuilder.ONE, span),
                ExprBuilder.and(
                    divides(ExprBuilder.ONE, value, span), divides(value, other, span)));
        case PRIME -> NumberTests.isPrime(value, span);
        case SQUARE -> NumberTests.isPower(value, 2, span);
        case CUBE -> NumberTests.isPower(value, 3, span);
      };
    }

    @Override
    public Expr visitCombined(Face.Combined node) {
      Stream<Expr> tests = node.faces().stream().map(face -> frame.body.meaning(face).accept(this));
      return switch (node.logic()) {
        case ALL -> tests.reduce(ExprBuilder.ONE, ExprBuilder::and);
        case ANY -> tests.reduce(ExprBuilder.ZERO, ExprBuilder::or);
        case NONE -> ExprBuilder.not(tests.reduce(ExprBuilder.ZERO, ExprBuilder::or));
      };
    }

    private static Expr divides(Expr divisor, Expr number, Span span) {
      return ExprBuilder.binary(
          BinaryOp.EQUAL,
          ExprBuilder.binary(BinaryOp.MOD, number, divisor, span),
          ExprBuilder.ZERO,
          span);
    }

    @Override
    public Expr visitBare(Face.Bare face) {
      throw new IllegalStateException("the checker gives a bare face its meaning");
    }
  }
}
