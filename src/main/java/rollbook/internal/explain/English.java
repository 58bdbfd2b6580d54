package rollbook.internal.explain;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.NameScope;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.InputExpressions;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.InputValue;
import rollbook.internal.syntax.BuiltIn;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.NumberWords;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Suffixes;
import rollbook.internal.syntax.Wording;

/** Says expressions in English that leaves no reading open. */
final class English implements Expression.Visitor<String>, Face.Visitor<String> {
  final TypedBody body;
  final FileSymbols file;
  private final NameScope scope;
  private final Map<String, InputValue> inputs;

  /**
   * Makes a speaker for one trial or declaration.
   *
   * @param inputs the values to say in place of inputs, by key
   */
  English(TypedBody body, Map<String, InputValue> inputs) {
    this.body = body;
    this.scope = body.scope();
    this.file = scope.file();
    this.inputs = inputs;
  }

  String of(Expression e) {
    return resolved(e).accept(this);
  }

  @Override
  public String visitLiteral(Literal node) {
    return Wording.of(node);
  }

  @Override
  public String visitTruth(Expression.Truth node) {
    return Wording.of(node);
  }

  @Override
  public String visitWord(Expression.Word node) {
    return Wording.of(node);
  }

  @Override
  public String visitArticle(Expression.Article node) {
    return Wording.of(node);
  }

  @Override
  public String visitTheRoll(Expression.TheRoll node) {
    return "the roll";
  }

  @Override
  public String visitTheOutcome(Expression.TheOutcome node) {
    return "the outcome";
  }

  @Override
  public String visitEndedIn(Expression.EndedIn node) {
    return "the trial is " + ended(node.outcome());
  }

  @Override
  public String visitName(Name node) {
    if (scope.variable(node) != null) {
      return scope.spelled(node);
    }
    return file.declared(node) instanceof Declaration.OwnDie die
        ? "one " + die.name().text() + " die"
        : node.text();
  }

  @Override
  public String visitPhrase(Phrase node) {
    return node.acceptPhrase(new PhraseEnglish(this));
  }

  @Override
  public String visitDice(Expression.Dice node) {
    return new PhraseEnglish(this).dice(node);
  }

  @Override
  public String visitJoin(Expression.Join node) {
    return node.parts().isEmpty()
        ? "no dice"
        : node.parts().stream()
            .map(this::pool)
            .collect(Collectors.joining(" together with ", "(", ")"));
  }

  @Override
  public String visitUnary(Expression.Unary node) {
    return switch (node.kind()) {
      case NOT -> "it is not so that " + truth(node.operand(), Level.COMPARISON);
      case NEGATIVE -> "-" + number(node.operand(), Level.ATOM);
      case ROUNDED_DOWN -> number(node.operand(), Level.PHRASE) + " rounded down";
      case ROUNDED_UP -> number(node.operand(), Level.PHRASE) + " rounded up";
    };
  }

  @Override
  public String visitBetween(Expression.Between node) {
    return number(node.value(), Level.SUM)
        + " is from "
        + number(node.low(), Level.SUM)
        + " to "
        + number(node.high(), Level.SUM)
        + ", both included";
  }

  @Override
  public String visitIs(Expression.Is node) {
    return number(node.value(), Level.SUM)
        + (!node.negated() ? " is " : node.faces().size() > 1 ? " is none of " : " is not ")
        + faces(node.faces());
  }

  @Override
  public String visitConditional(Expression.Conditional node) {
    return number(node.then(), Level.OR)
        + " if "
        + truth(node.condition(), Level.OR)
        + ", and otherwise "
        + of(node.otherwise());
  }

  @Override
  public String visitAdvantage(Expression.Advantage node) {
    return "the "
        + (node.higher() ? "higher" : "lower")
        + " of two rolls of "
        + number(node.value(), Level.PHRASE);
  }

  static String ended(String outcome) {
    return switch (outcome) {
      case "win" -> "won";
      case "lose" -> "lost";
      case "tie" -> "a tie";
      default -> "\"" + outcome + "\"";
    };
  }

  /**
   * A name's value if it is a given input, or the phrase that it stands for; else the expression
   * itself.
   */
  Expression resolved(Expression e) {
    if (e instanceof Idiom idiom
        && !List.of(Idiom.Form.PLACE, Idiom.Form.RUN, Idiom.Form.CHANCE, Idiom.Form.PRIZE)
            .contains(idiom.form())) {
      return resolved(body.plainer(idiom));
    }
    if (!(e instanceof Name name)) {
      return e;
    }
    return switch (scope.meaning(name)) {
      case VARIABLE, DIE, DEFINITION, UNKNOWN -> name;
      case PHRASE -> body.meaning(name);
      case INPUT -> {
        Declaration.InputLine input = Objects.requireNonNull(file.input(name));
        boolean open = !inputs.containsKey(name.key()) && file.inputs().containsKey(name.key());
        yield open
            ? input.name()
            : InputExpressions.at(inputs.getOrDefault(name.key(), input.standard()), e.span());
      }
    };
  }

  String truth(Expression condition) {
    return truth(condition, Level.CONDITIONAL);
  }

  private String truth(Expression condition, Level least) {
    Expression meant = resolved(condition);
    return bracketed(
        of(meant) + (meant instanceof Name || meant instanceof Expression.Call ? " is true" : ""),
        meant.level().compareTo(least) < 0);
  }

  /**
   * An operand; it gets brackets if it binds too loosely, or if words after it could be taken for
   * its own.
   */
  String number(Expression operand, Level least) {
    Expression meant = resolved(operand);
    boolean wordy =
        meant instanceof Expression.Advantage
            || (meant instanceof Phrase phrase
                && (phrase.pool() != null
                    || !(phrase instanceof Phrase.Read || phrase instanceof Phrase.Ranked)));
    boolean suffixed =
        meant instanceof Expression.Dice dice && !dice.suffixes().equals(Suffixes.NONE);
    boolean loose =
        meant.level().compareTo(least) < 0
            || suffixed
            || (wordy && least.compareTo(Level.PRODUCT) >= 0);
    boolean summed =
        (meant instanceof Expression.Dice dice && Contents.mostOf(dice.count()) > 1)
            || (meant instanceof Phrase.Several several
                && file.namesDice(several.thing())
                && Contents.mostOf(several.count()) > 1);
    return bracketed(
        (summed ? "the total of " : "") + of(meant), loose || (summed && least == Level.PHRASE));
  }

  private static String bracketed(String text, boolean brackets) {
    return brackets ? "(" + text + ")" : text;
  }

  @Override
  public String visitBinary(Expression.Binary binary) {
    Level level = binary.level();
    if (binary.left() instanceof Phrase.Read read
        && read.what() == Phrase.Read.What.LARGEST_SET
        && read.span().equals(binary.span())) {
      // Words such as `the same` stand for this comparison, which nobody wrote.
      return (binary.right() instanceof Literal ? "no two" : "all")
          + " of those rolled or drawn are alike";
    } else if (level == Level.COMPARISON) {
      return number(binary.left(), Level.SUM)
          + joint(binary.operator())
          + number(binary.right(), Level.SUM);
    }
    // A flat sum leans left and may be very long, so it is walked rather than recursed into.
    Deque<String> parts = new ArrayDeque<>();
    Expression left = binary;
    boolean logical = level.compareTo(Level.AND) <= 0;
    Level operands = logical ? Level.COMPARISON : level == Level.SUM ? Level.PRODUCT : Level.PHRASE;
    while (left instanceof Expression.Binary next
        && next.operator().level() == level
        && (parts.isEmpty() || level != Level.POWER)) {
      parts.push(
          joint(next.operator())
              + (logical ? truth(next.right(), operands) : number(next.right(), operands)));
      left = next.left();
    }
    return (logical ? truth(left, operands) : number(left, operands)) + String.join("", parts);
  }

  private static String joint(Operator operator) {
    return switch (operator) {
      case TIMES -> " \u00D7 ";
      case POWER -> " to the power ";
      case WITHOUT -> " less one equal die for each of ";
      case EQUAL -> " is ";
      case NOT_EQUAL -> " is not ";
      case LESS -> " is less than ";
      case AT_MOST -> " is at most ";
      case MORE -> " is more than ";
      case AT_LEAST -> " is at least ";
      case OR, AND, PLUS, MINUS, OVER, MOD -> " " + operator.symbol() + " ";
    };
  }

  @Override
  public String visitAnswered(Expression.Answered node) {
    return "(" + new QuestionEnglish(this).query(node.query()) + ")";
  }

  @Override
  public String visitCall(Expression.Call call) {
    BuiltIn function = file.declared(call.name()) != null ? null : BuiltIn.named(call.name());
    String values = "(" + list(call.arguments(), function == null ? ", " : "; ") + ")";
    return function == null
        ? call.name().text() + values
        : switch (function) {
          case MIN -> "the least of " + values;
          case MAX -> "the greatest of " + values;
          case SQRT -> "the square root of " + values;
          case ABS -> values + " without its sign";
          case FLOOR -> values + " rounded down";
          case CEIL -> values + " rounded up";
        };
  }

  /** Dice that other words follow, in brackets unless they end plainly. */
  String pool(Expression pool) {
    boolean plain =
        pool.level() == Level.ATOM
            || pool instanceof Expression.TheRoll
            || pool instanceof Expression.Join
            || (pool instanceof Expression.Dice dice && dice.suffixes().equals(Suffixes.NONE));
    return bracketed(of(pool), !plain);
  }

  String list(List<? extends Expression> expressions, String joint) {
    return expressions.stream().map(this::of).collect(Collectors.joining(joint));
  }

  /** A number of things, in a word if it has one; a name stands in brackets. */
  String count(@Nullable Expression count) {
    Expression meant = count == null ? null : resolved(count);
    if (meant == null || meant instanceof Expression.Article) {
      return "one";
    }
    return meant instanceof Literal literal
        ? NumberWords.count(literal.value())
        : "(" + of(meant) + ")";
  }

  String faces(List<Face> faces) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < faces.size(); at++) {
      text.append(at == 0 ? "" : at == faces.size() - 1 ? " or " : ", ")
          .append(faces.get(at).accept(this));
    }
    return text.toString();
  }

  @Override
  public String visitSingle(Face.Single node) {
    return number(node.value(), Level.NEGATIVE);
  }

  @Override
  public String visitParity(Face.Parity node) {
    return node.even() ? "an even number" : "an odd number";
  }

  @Override
  public String visitBare(Face.Bare node) {
    String word = body.meaning(node).word();
    return word != null ? word : of(node.name());
  }

  @Override
  public String visitRange(Face.Range node) {
    Expression low = node.low();
    Expression high = node.high();
    return (low == null ? "" : number(low, Level.NEGATIVE) + (high == null ? " or more" : " to "))
        + (high == null ? "" : number(high, Level.NEGATIVE) + (low == null ? " or less" : ""));
  }

  @Override
  public String visitIdiom(Idiom node) {
    Expression first = node.operands().get(0);
    return switch (node.form()) {
      case PLACE -> {
        long place = Contents.mostOf(first);
        yield "the "
            + (place == 0 ? "last" : NumberWords.ordinal(place))
            + " of "
            + pool(node.operands().get(1));
      }
      case RUN -> "the most in a row of " + pool(first) + " that show " + faces(node.faces());
      case CHANCE ->
          "something with probability " + of(first) + " happens, independently of all else";
      case PRIZE -> of(first);
      case SAID, ONE, HAND, SIZED, SAME, DIFFERENT, ALL_DIFFERENT, ONE_OF_EACH, EVENT, COUNTED ->
          of(node);
    };
  }

  @Override
  public String visitProperty(Face.Property node) {
    return node.kind().words() + (node.of() == null ? "" : number(node.of(), Level.NEGATIVE));
  }

  @Override
  public String visitCombined(Face.Combined node) {
    List<String> parts =
        node.faces().stream()
            .map(
                face ->
                    bracketed(
                        face.accept(this),
                        face instanceof Face.Combined inner && inner.faces().size() > 1))
            .toList();
    return switch (node.logic()) {
      case ALL -> String.join(" and ", parts);
      case ANY -> String.join(" or ", parts);
      case NONE -> "anything but " + String.join(" or ", parts);
    };
  }
}
