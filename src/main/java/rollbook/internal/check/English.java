package rollbook.internal.check;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.NumberWords;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Operator.Level;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Suffixes;
import rollbook.internal.syntax.Wording;

/** Says expressions in English that leaves no reading open. */
final class English {
  private final Outline outline;
  private final Map<String, Long> inputs;
  private final Map<String, String> names;

  /**
   * Makes a speaker for one trial or definition.
   *
   * @param inputs the values to say in place of inputs, by key
   * @param names those that the trial or the definition sets
   */
  English(Outline outline, Map<String, Long> inputs, Map<String, String> names) {
    this.outline = outline;
    this.inputs = inputs;
    this.names = names;
  }

  String of(Expression e) {
    Expression meant = resolved(e);
    if (meant instanceof Expression.Binary binary) {
      return binary(binary);
    } else if (meant instanceof Phrase phrase) {
      return new PhraseEnglish(this, outline).of(phrase);
    } else if (meant instanceof Name name) {
      Declaration.Named declared =
          names.containsKey(name.key()) ? null : outline.declared.get(name.key());
      return declared instanceof Declaration.OwnDie
          ? "one " + declared.name().text() + " die"
          : names.getOrDefault(name.key(), name.text());
    } else if (meant instanceof Expression.Dice dice) {
      return new PhraseEnglish(this, outline).dice(dice);
    } else if (meant instanceof Expression.EndedIn ended) {
      return "the trial is " + ended(ended.outcome());
    } else if (meant instanceof Expression.TheOutcome) {
      return "the outcome";
    } else if (meant instanceof Expression.Join join) {
      return join.parts().isEmpty()
          ? "no dice"
          : join.parts().stream()
              .map(this::pool)
              .collect(Collectors.joining(" together with ", "(", ")"));
    } else if (meant instanceof Expression.Call call) {
      return call(call);
    } else if (meant instanceof Expression.Unary unary) {
      return switch (unary.kind()) {
        case NOT -> "it is not so that " + truth(unary.operand(), Level.COMPARISON);
        case NEGATIVE -> "-" + number(unary.operand(), Level.ATOM);
        case ROUNDED_DOWN -> number(unary.operand(), Level.PHRASE) + " rounded down";
        case ROUNDED_UP -> number(unary.operand(), Level.PHRASE) + " rounded up";
      };
    } else if (meant instanceof Expression.Between between) {
      return number(between.value(), Level.SUM)
          + " is from "
          + number(between.low(), Level.SUM)
          + " to "
          + number(between.high(), Level.SUM)
          + ", both included";
    } else if (meant instanceof Expression.Is is) {
      return number(is.value(), Level.SUM)
          + (!is.negated() ? " is " : is.faces().size() > 1 ? " is none of " : " is not ")
          + faces(is.faces());
    } else if (meant instanceof Expression.Conditional choice) {
      return number(choice.then(), Level.OR)
          + " if "
          + truth(choice.condition(), Level.OR)
          + ", and otherwise "
          + of(choice.otherwise());
    } else if (meant instanceof Expression.Advantage twice) {
      return "the "
          + (twice.higher() ? "higher" : "lower")
          + " of two rolls of "
          + number(twice.value(), Level.PHRASE);
    }
    return Wording.of(meant);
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
    if (!(e instanceof Name name) || names.containsKey(name.key())) {
      return e;
    }
    Long value = inputs.get(name.key());
    Declaration.InputLine input = outline.input(name);
    if (input != null) {
      return value != null
          ? Literal.of(value, e.span())
          : outline.inputs.containsKey(name.key())
              ? input.name()
              : Literal.of(input.standard(), e.span());
    }
    return outline.declared.containsKey(name.key())
        ? e
        : Objects.requireNonNullElse(Names.phrase(name), e);
  }

  String truth(Expression condition) {
    return truth(condition, Level.CONDITIONAL);
  }

  private String truth(Expression condition, Level least) {
    Expression meant = resolved(condition);
    return bracketed(
        of(meant) + (meant instanceof Name || meant instanceof Expression.Call ? " is true" : ""),
        Level.of(meant).compareTo(least) < 0);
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
        Level.of(meant).compareTo(least) < 0
            || suffixed
            || (wordy && least.compareTo(Level.PRODUCT) >= 0);
    boolean summed =
        (meant instanceof Expression.Dice dice && Pools.most(dice.count()) > 1)
            || (meant instanceof Phrase.Several several
                && outline.namesDice(several.thing())
                && Pools.most(several.count()) > 1);
    return bracketed(
        (summed ? "the total of " : "") + of(meant), loose || (summed && least == Level.PHRASE));
  }

  private static String bracketed(String text, boolean brackets) {
    return brackets ? "(" + text + ")" : text;
  }

  private String binary(Expression.Binary binary) {
    Level level = binary.operator().level();
    if (level == Level.COMPARISON) {
      String words =
          switch (binary.operator()) {
            case EQUAL -> " is ";
            case NOT_EQUAL -> " is not ";
            case LESS -> " is less than ";
            case AT_MOST -> " is at most ";
            case MORE -> " is more than ";
            default -> " is at least ";
          };
      return number(binary.left(), Level.SUM) + words + number(binary.right(), Level.SUM);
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
      default -> " " + operator.symbol() + " ";
    };
  }

  private String call(Expression.Call call) {
    String function = outline.declared.containsKey(call.name().key()) ? "" : call.name().key();
    return switch (function) {
      case "min" -> "the least of (" + list(call.arguments(), "; ") + ")";
      case "max" -> "the greatest of (" + list(call.arguments(), "; ") + ")";
      case "abs" -> "(" + list(call.arguments(), "") + ") without its sign";
      case "floor" -> "(" + list(call.arguments(), "") + ") rounded down";
      case "ceil" -> "(" + list(call.arguments(), "") + ") rounded up";
      default -> call.name().text() + "(" + list(call.arguments(), ", ") + ")";
    };
  }

  /** Dice that other words follow, in brackets unless they end plainly. */
  String pool(Expression pool) {
    boolean plain =
        Level.of(pool) == Level.ATOM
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
          .append(face(faces.get(at)));
    }
    return text.toString();
  }

  private String face(Face face) {
    if (face instanceof Face.Single single) {
      return number(single.value(), Level.NEGATIVE);
    } else if (face instanceof Face.Parity parity) {
      return parity.even() ? "an even number" : "an odd number";
    } else if (face instanceof Face.Bare bare) {
      String side = CoinSide.of(bare.name());
      return side != null ? side : of(bare.name());
    }
    Expression low = ((Face.Range) face).low();
    Expression high = ((Face.Range) face).high();
    return (low == null ? "" : number(low, Level.NEGATIVE) + (high == null ? " or more" : " to "))
        + (high == null ? "" : number(high, Level.NEGATIVE) + (low == null ? " or less" : ""));
  }
}
