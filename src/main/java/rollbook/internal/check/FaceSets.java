package rollbook.internal.check;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Words;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Face;

/** Lowers lists of faces, and refuses those that the dice can never show. */
final class FaceSets {
  private final Frame frame;

  FaceSets(Frame frame) {
    this.frame = frame;
  }

  /** The faces, for dice with these contents; what must be worked out first goes to the lets. */
  Faces of(List<Face> faces, Contents contents, Lets lets) {
    List<Faces.Range> ranges = new ArrayList<>();
    Set<String> words = new LinkedHashSet<>();
    boolean evens = false;
    boolean odds = false;
    for (Face face : faces) {
      String word = word(face, contents);
      if (word != null) {
        words.add(word);
      } else if (face instanceof Face.Parity parity) {
        requireShown(contents, Words.LEAST_NUMBER, Long.MAX_VALUE, "a number", face.span());
        evens |= parity.even();
        odds |= !parity.even();
      } else {
        ranges.add(range(face, contents, lets));
      }
    }
    Map<Long, Integer> copies = new TreeMap<>();
    for (long code : words.isEmpty() ? Set.<Long>of() : contents.words()) {
      List<String> wanted = new ArrayList<>(frame.lowering.words.face(code));
      wanted.retainAll(words);
      if (!wanted.isEmpty()) {
        copies.put(code, wanted.size());
      }
    }
    return new Faces(ranges, evens, odds, copies, false);
  }

  /** The word that a face spells out, in quotes or bare; else null. */
  private @Nullable String word(Face face, Contents contents) {
    String word = null;
    if (face instanceof Face.Single single && single.value() instanceof Expression.Word quoted) {
      word = quoted.text();
    } else if (face instanceof Face.Bare bare) {
      String side =
          bare.name().key().equals(WordTable.BLANK) ? WordTable.BLANK : CoinSide.of(bare.name());
      boolean named = frame.values.names.isSet(bare.name());
      boolean holdsWord =
          named
              && frame.names.containsKey(bare.name().key())
              && frame.variable(bare.name().key()).kind.hasWords();
      word = side == null || holdsWord || (named && contents.words().isEmpty()) ? null : side;
    }
    if (word != null && !contents.isBlank()) {
      frame.lowering.words.require(word, contents.words(), face.span());
    }
    return word;
  }

  private Faces.Range range(Face face, Contents contents, Lets lets) {
    if (face instanceof Face.Range range) {
      Expression from = range.low();
      Expression to = range.high();
      Expr.Atom low =
          from == null ? new Expr.Const(Words.LEAST_NUMBER) : lets.atom(frame.values.whole(from));
      Expr.Atom high =
          to == null ? new Expr.Const(Long.MAX_VALUE) : lets.atom(frame.values.whole(to));
      long least =
          from instanceof Literal literal ? literal.value().longValue() : Words.LEAST_NUMBER;
      long most = to instanceof Literal literal ? literal.value().longValue() : Long.MAX_VALUE;
      checkOrder(range);
      requireShown(contents, least, most, face.span().text(), face.span());
      return new Faces.Range(low, high);
    }
    Expression written = value(face);
    Value value = frame.values.of(written);
    if (value.kind().hasWords() && contents.words().isEmpty() && !contents.isBlank()) {
      throw Refusal.at(
          "no-such-face",
          face.span(),
          "`"
              + face.span().text()
              + "` is a word, but only numbers can come up on "
              + contents.written()
              + ".",
          "Look for a number instead.");
    } else if (value.kind().hasWords()) {
      frame.lowering.words.requireSingle(contents.words(), face.span());
    } else if (!value.kind().isUnknown()) {
      boolean literal = written instanceof Literal;
      long low =
          written instanceof Literal number ? number.value().longValue() : Words.LEAST_NUMBER;
      requireShown(
          contents,
          low,
          literal ? low : Long.MAX_VALUE,
          literal ? Long.toString(low) : "a number",
          face.span());
    }
    Expr.Atom atom =
        lets.atom(
            value.kind().hasWords()
                ? value.word(face.span())
                : written instanceof Literal
                    ? frame.values.whole(written)
                    : value.whole(face.span()));
    return new Faces.Range(atom, atom);
  }

  private static void checkOrder(Face.Range range) {
    if (range.low() instanceof Literal low
        && range.high() instanceof Literal high
        && low.value().compareTo(high.value()) > 0) {
      throw Refusal.at(
          "backward-range",
          range.span(),
          "This range is empty, as its higher end stands first.",
          "Write `" + high.span().text() + " to " + low.span().text() + "`.");
    }
  }

  private Expression value(Face face) {
    if (!(face instanceof Face.Bare bare)) {
      return ((Face.Single) face).value();
    }
    Expression.Name name = bare.name();
    if (bare.nameAllowed()) {
      return name;
    }
    String text = name.text();
    if (name.key().equals("dice")) {
      throw Refusal.at(
          "no-dice",
          name.span(),
          "`" + text + "` is not a face, so no dice are counted here.",
          "The number of dice in the latest roll is `size`. To roll them, write `roll dice d6`, or"
              + " `roll 3d6`.");
    } else if (!frame.values.names.isSet(name)
        && Names.phrase(name) == null
        && !frame.lowering.outline.doubts(name.key())) {
      throw Refusal.at(
          "unknown-name",
          name.span(),
          "`" + text + "` is not a face.",
          "A face is a number, such as `6s` or `5 or more`, or a word in quotes: `\""
              + text
              + "\"`.");
    }
    throw Refusal.at(
        "bare-face",
        name.span(),
        "A face is needed here, and a bare `" + text + "` could mean several things.",
        "For the face that it holds, write `(" + text + ")`.",
        "For the number of dice that it holds, write `size of " + text + "`.");
  }

  static void requireShown(Contents contents, long low, long high, String face, Span span) {
    if (!contents.isBlank() && !contents.numbers().meets(low, high)) {
      throw Refusal.at(
          "no-such-face",
          span,
          "No die here can show " + face + ": that is no face of " + contents.written() + ".",
          "Change the face, or the dice. To test the total of the dice, use `sum`, as in `sum ="
              + " 7`.");
    }
  }

  /** The contents less the faces that are rolled again; refuses a die that is left with none. */
  static Contents stoppingFaces(Contents contents, Faces again, Span span) {
    Intervals left = contents.numbers();
    for (Faces.Range range : again.ranges()) {
      if (range.low() instanceof Expr.Const low && range.high() instanceof Expr.Const high) {
        left = left.without(low.value(), high.value());
      }
    }
    boolean numberLeft = false;
    for (Intervals.Stretch stretch : left.stretches()) {
      numberLeft |=
          (!again.evens() && (stretch.low() < stretch.high() || stretch.low() % 2 == 0))
              || (!again.odds() && (stretch.low() < stretch.high() || stretch.low() % 2 != 0));
    }
    if (!numberLeft
        && again.words().keySet().containsAll(contents.words())
        && !contents.isBlank()) {
      throw Refusal.of(List.of(Fault.endlessDie(span).diagnostic()));
    }
    return contents.showing(left);
  }

  /** Whether a number, a word or one die with words is one of the faces. */
  Expr test(Value value, List<Face> faces, Span span) {
    Lets lets = new Lets(frame);
    if (value.kind().isPool() && value.kind().hasWords() && value.contents().most() <= 1) {
      Expr count = Core.count(value.dice(span), of(faces, value.contents(), lets), span);
      return lets.around(Core.binary(BinaryOp.AT_LEAST, count, Core.ONE, span));
    }
    boolean lone =
        faces.size() == 1
            && !(faces.get(0) instanceof Face.Range range
                && range.low() != null
                && range.high() != null);
    Expr subject = lone ? value.plain(span) : lets.shared(value.plain(span));
    Expr any = Core.ZERO;
    for (int at = faces.size() - 1; at >= 0; at--) {
      any =
          Core.or(
              value.kind().hasWords()
                  ? isWord(subject, value, faces.get(at))
                  : isNumber(subject, value, faces.get(at)),
              any);
    }
    return lets.around(any);
  }

  private Expr isWord(Expr subject, Value value, Face face) {
    String word = word(face, value.contents());
    if (word != null) {
      frame.lowering.words.requireSingle(value.contents().words(), face.span());
      return Core.binary(
          BinaryOp.EQUAL, subject, new Expr.Const(frame.lowering.words.code(word)), face.span());
    }
    Value other =
        face instanceof Face.Single || face instanceof Face.Bare
            ? frame.values.of(value(face))
            : Value.number(Core.ZERO);
    if (!other.kind().hasWords() && !other.kind().isUnknown()) {
      throw Refusal.at(
          "type", face.span(), "A word is never a number.", "Look for a word, in quotes.");
    }
    return Core.binary(BinaryOp.EQUAL, subject, other.word(face.span()), face.span());
  }

  private Expr isNumber(Expr subject, Value value, Face face) {
    Span span = face.span();
    if (face instanceof Face.Parity parity) {
      return Core.binary(
          BinaryOp.EQUAL,
          Core.binary(BinaryOp.MOD, subject, new Expr.Const(2), span),
          parity.even() ? Core.ZERO : Core.ONE,
          span);
    } else if (face instanceof Face.Range range) {
      checkOrder(range);
      Expr above =
          range.low() == null
              ? Core.ONE
              : Core.binary(BinaryOp.AT_LEAST, subject, frame.values.number(range.low()), span);
      return Core.and(
          above,
          range.high() == null
              ? Core.ONE
              : Core.binary(BinaryOp.AT_MOST, subject, frame.values.number(range.high()), span));
    } else if (value.kind().isUnknown() && word(face, value.contents()) != null) {
      return Core.ZERO;
    }
    Value other = frame.values.of(value(face));
    return Core.binary(
        BinaryOp.EQUAL,
        subject,
        value.kind().isUnknown() ? other.plain(span) : other.number(span),
        span);
  }
}
