package rollbook.internal.check.resolve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Phrase;

/** Words the errors about names. */
public final class NameErrors {
  /** Did-you-mean compares with every name, so a file full of mistakes must not get it for each. */
  private static final int MOST_COMPARISONS = 300_000;

  private final NameScope trial;
  private final FileSymbols file;
  private final Map<Name, Refusal> unknown = new HashMap<>();
  private long comparisons;

  public NameErrors(NameScope trial) {
    this.trial = trial;
    this.file = trial.file();
  }

  public Refusal unknown(Name name, NameScope scope) {
    return unknown.computeIfAbsent(name, key -> describe(name, scope));
  }

  private Refusal describe(Name name, NameScope scope) {
    String text = name.text();
    if (trial.variable(name) != null) {
      return Refusal.at(
          "unknown-name",
          name.span(),
          "A definition, table or die cannot see `" + text + "`, which belongs to the trial.",
          "Pass it to a definition in brackets: `define attack(" + text + ")`.");
    }
    String advice = advice(name, scope);
    comparisons += scope.variables().size() + file.inputs().size() + file.declared().size() + 1;
    return Refusal.at(
        "unknown-name",
        name.span(),
        "Nothing is called `" + text + "`.",
        comparisons < MOST_COMPARISONS ? Spelling.didYouMean(text, known(scope), advice) : advice);
  }

  private static String advice(Name name, NameScope scope) {
    String text = name.text();
    return switch (name.key()) {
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
          "A trial that is won is asked for as `win`. Or set the name first: `" + text + " = ...`.";
      case "value" -> "The total of the latest roll is `sum`.";
      case "damage", "score", "payout" ->
          "No scoring rule adds to it. `deals` adds to `damage`, `scores` to `score` and `pays` to"
              + " `payout`, unless a word after the amount names another tally"
              + (scope.variables().isEmpty()
                  ? "."
                  : scope.variables().stream()
                      .limit(5)
                      .map(set -> "`" + set.name() + "`")
                      .collect(Collectors.joining(", ", "; this file sets ", ".")));
      default ->
          "Set it first with `"
              + text
              + " = ...`, or declare it with `input "
              + text
              + " = 1`. A word goes in quotes: `\""
              + text
              + "\"`.";
    };
  }

  private List<String> known(NameScope scope) {
    List<String> known = new ArrayList<>(scope.variables().stream().map(Variable::name).toList());
    known.addAll(file.inputNames());
    known.addAll(file.declaredNames());
    known.addAll(BareWords.readings());
    known.addAll(Expression.Call.BUILT_IN);
    known.addAll(
        List.of(
            "damage", "score", "payout", "pairs", "triples", "win", "lose", "outcome", "true",
            "false"));
    return known;
  }

  public static Refusal unset(Name name, @Nullable Span later) {
    String text = name.text();
    String hides =
        BareWords.phrase(name) == null
            ? ""
            : " This file sets that name, which hides the phrase; for the phrase, write `"
                + (BareWords.readings().contains(name.key())
                    ? text + " of"
                    : "count of " + text + " in")
                + " the roll`.";
    return Refusal.at(
        "unset",
        name.span(),
        "Nothing can have set `"
            + text
            + "` by this point"
            + (later == null ? "." : "; it is first set on line " + later.line() + ".")
            + hides,
        "Move this below the line that sets it, or start it above with `" + text + " = 0`.");
  }

  static Refusal cannotBeSet(Name name, FileSymbols file) {
    Declaration.Named declared = file.declared(name);
    if (file.input(name) == null && declared != null) {
      return Refusal.of(List.of(FileSymbols.taken(name, declared)));
    }
    String text = name.text();
    return Refusal.at(
        "sets-input",
        name.span(),
        "`" + text + "` is an input, and the rules cannot change an input.",
        name.key().equals("dice") && !file.notes().isEmpty()
            ? "Write `input dice = ...` to say how many are rolled, or roll them yourself: `roll"
                + " 8d6`."
            : "Copy it to a name of your own and change that: `" + text + "_left = " + text + "`.");
  }

  /** For a phrase with no roll to read, or with several. */
  public static Refusal whichRoll(List<Variable> rolls, Span span) {
    if (rolls.isEmpty()) {
      return Refusal.at(
          "no-roll",
          span,
          "`"
              + span.text()
              + "` reads the latest roll, but nothing has been rolled with `roll` by this point.",
          "Put a line such as `roll 3d6` above, or name the dice: `highest of attack`, `count of 6s"
              + " in attack`.");
    }
    return Refusal.at(
        "which-roll",
        span,
        rolls.stream()
            .limit(2)
            .map(roll -> roll.hidden() ? "an unnamed roll" : "`" + roll.name() + "`")
            .collect(Collectors.joining(" or ", "The latest roll here may be ", ".")),
        "Give both rolls the same name, or name the one that you mean after `in` or `of`.");
  }

  public static Refusal notCallable(Name name, NameScope scope) {
    String text = name.text();
    List<String> known = new ArrayList<>(scope.file().declaredNames());
    Collections.reverse(known);
    known.addAll(Expression.Call.BUILT_IN);
    String fix =
        switch (name.key()) {
          case "count" -> "Write, for example, `count of 6s in 3d6`.";
          case "round" ->
              "Write `x rounded down` or `x rounded up`; for the nearest, `(x + 1/2) rounded"
                  + " down`.";
          default ->
              BareWords.readings().contains(name.key())
                  ? "Write, for example, `" + text + " of 3d6`."
                  : Spelling.didYouMean(
                      text,
                      known,
                      scope.isSet(name)
                          ? "To multiply, write `" + text + " * (...)`."
                          : "Declare it with `define "
                              + text
                              + "(x) = ...`. Built in are `min`, `max`, `abs`, `floor` and"
                              + " `ceil`.");
        };
    return Refusal.at(
        "not-callable",
        name.span(),
        "`" + text + "` is no definition, table or function, so no bracket can touch it.",
        fix);
  }

  /** For a count before a name that is no die. */
  public static Refusal notADie(Phrase.Several several, NameScope scope) {
    Name thing = several.thing();
    String count = several.count().span().text();
    String text = thing.text();
    String message = "`" + text + "` is not a kind of die.";
    if (scope.file().declared(thing) instanceof Declaration.Define) {
      return Refusal.at(
          "not-a-die",
          several.span(),
          "`" + text + "` is a definition, not a die.",
          "To roll it several times, make a die of it: `die Each = "
              + text
              + "`, then `"
              + count
              + " Each`.",
          "To multiply one result, write `" + count + " * " + text + "`.");
    } else if (List.of("second", "third").contains(count.toLowerCase(Locale.ROOT))
        && BareWords.readings().contains(thing.key())) {
      return Refusal.at(
          "not-a-die",
          several.span(),
          "A place is written in digits.",
          "Write `2nd " + text + "` or `3rd " + text + "`.");
    } else if (scope.isSet(thing)) {
      return Refusal.at(
          "not-a-die",
          several.span(),
          message,
          "For dice that show it, write `" + count + " of " + text + "`.",
          "To multiply, write `" + count + " * " + text + "`.");
    }
    List<String> dice = new ArrayList<>(scope.file().declaredNames());
    Collections.reverse(dice);
    dice.addAll(List.of("dice", "coins"));
    return Refusal.at(
        "not-a-die",
        thing.span(),
        message,
        Spelling.didYouMean(
            text,
            dice,
            "Leave it out if `"
                + count
                + "` is all you mean. A face that is a word goes in quotes: `"
                + count
                + " \""
                + text
                + "\"`."));
  }

  /** For a bare name where a face must stand. */
  public static Refusal notAFace(Name name, NameScope scope) {
    String text = name.text();
    if (name.key().equals("dice")) {
      return Refusal.at(
          "no-dice",
          name.span(),
          "`" + text + "` is not a face, so no dice are counted here.",
          "The number of dice in the latest roll is `size`. To roll them, write `roll dice d6`, or"
              + " `roll 3d6`.");
    } else if (!scope.isSet(name)
        && BareWords.phrase(name) == null
        && !scope.file().doubts(name.key())) {
      return Refusal.at(
          "unknown-name",
          name.span(),
          "`" + text + "` is not a face.",
          "A face is a number, such as `6s` or `5 or more`, or a word in quotes: `\""
              + text
              + "\"`.");
    }
    return Refusal.at(
        "bare-face",
        name.span(),
        "A face is needed here, and a bare `" + text + "` could mean several things.",
        "For the face that it holds, write `(" + text + ")`.",
        "For the number of dice that it holds, write `size of " + text + "`.");
  }
}
