package rollbook.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.NumberWords;
import rollbook.internal.syntax.Phrase;

/** Finds what a name means: a variable, an input, a die, a definition or a one-word phrase. */
final class Names {
  static final List<String> ROLL_NUMBERS = List.of("sum", "total", "size", "highest", "lowest");

  /** Did-you-mean compares with every name, so a file full of mistakes must not get it for each. */
  private static final int MOST_COMPARISONS = 300_000;

  private final Frame frame;
  private long comparisons;

  /** While questions are lowered, the variables that they read. */
  @Nullable Set<Variable> asked;

  Names(Frame frame) {
    this.frame = frame;
  }

  void startPass() {
    comparisons = 0;
  }

  /** Whether the name is a variable or an input, and so hides a phrase. */
  boolean isSet(Name name) {
    return frame.names.containsKey(name.key()) || frame.lowering.input(name) != null;
  }

  Value read(Name name) {
    if (frame.names.containsKey(name.key())) {
      return variable(name);
    }
    Long input = frame.lowering.input(name);
    if (input != null) {
      return Value.number(new Expr.Const(input));
    }
    Outline outline = frame.lowering.outline;
    Declaration.Named declared = outline.declared.get(name.key());
    if (declared instanceof Declaration.OwnDie || (declared == null && name.key().equals("coin"))) {
      return frame.values.pools.several(null, name, name.span());
    } else if (declared != null) {
      return frame.lowering.routines.call(name, List.of(), name.span(), frame);
    }
    Phrase phrase = phrase(name);
    if (outline.doubts(name.key()) && (phrase == null || frame.flow.rolls.isEmpty())) {
      return Value.UNKNOWN;
    } else if (phrase == null) {
      throw unknown(name);
    }
    return frame.values.readings.of(phrase);
  }

  /** The phrase that a bare word is, if no name hides it. */
  static @Nullable Phrase phrase(Name name) {
    Span span = name.span();
    int face = NumberWords.pluralValue(name.key());
    return switch (name.key()) {
      case "sum", "total" -> new Phrase.Read(Phrase.Read.What.SUM, null, span);
      case "size" -> new Phrase.Read(Phrase.Read.What.SIZE, null, span);
      case "highest", "lowest" -> new Phrase.Ranked(name.key().equals("highest"), 1, null, span);
      case "pairs", "triples" ->
          new Phrase.Count(
              new Match(
                  Expression.Literal.of(name.key().equals("pairs") ? 2 : 3, span), List.of(), span),
              null,
              span);
      case "evens", "odds" -> count(new Face.Parity(name.key().equals("evens"), span));
      case "heads", "tails" -> count(new Face.Bare(name, false, span));
      default -> face < 0 ? null : count(new Face.Single(Expression.Literal.of(face, span), span));
    };
  }

  private static Phrase count(Face face) {
    return new Phrase.Count(new Match(null, List.of(face), face.span()), null, face.span());
  }

  private Value variable(Name name) {
    Variable variable = frame.variable(name.key());
    variable.read = true;
    if (asked != null) {
      asked.add(variable);
    }
    Kind held = frame.flow.get(variable);
    if (held == null && !frame.lowering.outline.doubts(name.key())) {
      Span later = variable.firstSet;
      String text = name.text();
      String hides =
          phrase(name) == null
              ? ""
              : " This file sets that name, which hides the phrase; for the phrase, write `"
                  + (ROLL_NUMBERS.contains(name.key()) ? text + " of" : "count of " + text + " in")
                  + " the roll`.";
      throw Refusal.at(
          "unset",
          name.span(),
          "Nothing can have set `"
              + text
              + "` by this point"
              + (later == null ? "." : "; it is first set on line " + later.line() + ".")
              + hides,
          "Move this below the line that sets it, or start it above with `" + text + " = 0`.");
    }
    return held == null
        ? Value.UNKNOWN
        : frame.read(variable, variable.kind.isPool() ? held : variable.kind, name.span());
  }

  Refusal unknown(Name name) {
    String text = name.text();
    String advice =
        switch (name.key()) {
          case "dice", "die" ->
              "Declare `input dice = 6`, or say how many, as in `2 dice` or `2d6`. Dice that are"
                  + " already rolled are `the roll`.";
          case "more", "less" ->
              "To compare, write `x is 5 or " + name.key() + "`, or use `>=` or `<=`.";
          case "again" ->
              "Write the dice again, as in `roll d6`; to go on and on, use a `repeat` loop.";
          case "pair", "doubles" -> "Two equal dice are `two of a kind`; their number is `pairs`.";
          case "straight" -> "Say how long: `straight of 5`.";
          case "winning", "won", "wins" ->
              "A trial that is won is asked for as `win`. Or set the name first: `"
                  + text
                  + " = ...`.";
          case "result", "value" -> "The total of the latest roll is `sum`.";
          case "damage", "score", "payout" ->
              "No scoring rule adds to it. `deals` adds to `damage`, `scores` to `score` and `pays`"
                  + " to `payout`, unless a word after the amount names another tally"
                  + (frame.names.isEmpty()
                      ? "."
                      : "; this file sets "
                          + frame.names.values().stream()
                              .limit(5)
                              .map(set -> "`" + set + "`")
                              .collect(Collectors.joining(", "))
                          + ".");
          default ->
              "Set it first with `"
                  + text
                  + " = ...`, or declare it with `input "
                  + text
                  + " = 1`. A word goes in quotes: `\""
                  + text
                  + "\"`.";
        };
    boolean helps = comparisons < MOST_COMPARISONS;
    comparisons +=
        frame.names.size()
            + frame.lowering.outline.steps.size()
            + frame.lowering.outline.declared.size();
    boolean outside =
        !frame.names.containsKey(name.key())
            && helps
            && frame
                .lowering
                .outline
                .namesSetIn(frame.lowering.outline.steps, List.of())
                .containsKey(name.key());
    if (outside) {
      return Refusal.at(
          "unknown-name",
          name.span(),
          "A definition, table or die cannot see `" + text + "`, which belongs to the trial.",
          "Pass it to a definition in brackets: `define attack(" + text + ")`.");
    }
    return Refusal.at(
        "unknown-name",
        name.span(),
        "Nothing is called `" + text + "`.",
        helps ? Spelling.didYouMean(text, known(), advice) : advice);
  }

  private List<String> known() {
    List<String> known = new ArrayList<>(frame.names.values());
    frame.lowering.outline.inputs.values().forEach(input -> known.add(input.name().text()));
    frame.lowering.outline.declared.values().forEach(named -> known.add(named.name().text()));
    known.addAll(ROLL_NUMBERS);
    known.addAll(Expression.Call.BUILT_IN);
    known.addAll(
        List.of(
            "damage", "score", "payout", "pairs", "triples", "win", "lose", "outcome", "true",
            "false"));
    return known;
  }

  /** The one of {@code a d20}, unless that could be the name {@code a}. */
  Value article(Span span) {
    if (isSet(new Name(span.text(), span))) {
      throw Refusal.at(
          "article",
          span,
          "`"
              + span.text()
              + "` could mean one, or the name `"
              + span.text()
              + "` that this file sets.",
          "For one, write `1` or `one`.",
          "For the name, write `(" + span.text() + ")`.");
    }
    return Value.number(Core.ONE);
  }

  /** The variable that a statement sets. */
  Variable target(Name name) {
    if (frame.names.containsKey(name.key())) {
      return frame.variable(name.key());
    }
    Declaration.Named declared = frame.lowering.outline.declared.get(name.key());
    if (frame.lowering.input(name) == null && declared != null) {
      throw Refusal.of(List.of(Outline.taken(name, declared)));
    }
    boolean supplied = name.key().equals("dice") && !frame.lowering.outline.notes.isEmpty();
    throw Refusal.at(
        "sets-input",
        name.span(),
        "`" + name.text() + "` is an input, and the rules cannot change an input.",
        supplied
            ? "Write `input dice = ...` to say how many are rolled, or roll them yourself: `roll"
                + " 8d6`."
            : "Copy it to a name of your own and change that: `"
                + name.text()
                + "_left = "
                + name.text()
                + "`.");
  }

  /**
   * The variable that holds the latest roll; null if text that could not be read may have made it.
   */
  @Nullable Variable latestRoll(Span span) {
    List<Variable> rolls = frame.flow.rolls;
    if (rolls.isEmpty() && frame.lowering.outline.hasUnreadText()) {
      return null;
    } else if (rolls.isEmpty()) {
      throw Refusal.at(
          "no-roll",
          span,
          "`"
              + span.text()
              + "` reads the latest roll, but nothing has been rolled with `roll` by this point.",
          "Put a line such as `roll 3d6` above, or name the dice: `highest of attack`, `count of 6s"
              + " in attack`.");
    } else if (rolls.size() > 1) {
      String first = rolls.get(0).hidden ? "an unnamed roll" : "`" + rolls.get(0).name + "`";
      String second = rolls.get(1).hidden ? "an unnamed roll" : "`" + rolls.get(1).name + "`";
      throw Refusal.at(
          "which-roll",
          span,
          "The latest roll here may be " + first + " or " + second + ".",
          "Give both rolls the same name, or name the one that you mean after `in` or `of`.");
    }
    return rolls.get(0);
  }

  Value theRoll(Span span) {
    Variable roll = latestRoll(span);
    if (roll == null) {
      return Value.UNKNOWN;
    }
    if (frame.flow.sites != null) {
      frame.flow.sites.drainTo(frame.readRolls);
    }
    return held(roll, span);
  }

  /** What a variable holds here, which is dice as long as it is the roll. */
  Value held(Variable variable, Span span) {
    Kind held = Objects.requireNonNullElse(frame.flow.get(variable), Kind.UNKNOWN);
    if (held.sort() == Kind.Sort.CLASH && variable.hidden) {
      throw Refusal.at(
          "type",
          span,
          "The latest roll here may be dice with words, or a number.",
          "Give each roll a name with `as`, and read the one that you mean.");
    }
    return frame.read(variable, held, span);
  }
}
