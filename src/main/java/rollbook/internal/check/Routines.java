package rollbook.internal.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Statement;

/** Lowers each definition and table, once for each list of kinds that it is called with. */
final class Routines {
  private static final String RESULT = "the result";
  private static final int MOST_VERSIONS = 100_000;

  private final Lowering lowering;
  private final Map<Version, Made> made = new HashMap<>();
  private final Set<String> called = new HashSet<>();

  /** With {@code faces} a result that is dice is given as such; without, as their sum. */
  private record Version(String name, List<Kind> arguments, boolean faces) {}

  private record Made(Routine routine, Kind result, boolean rolls, List<Diagnostic> diagnostics) {}

  Routines(Lowering lowering) {
    this.lowering = lowering;
  }

  Value call(Name name, List<Expression> arguments, Span span, Frame caller) {
    Declaration.Named declared = lowering.outline.declared.get(name.key());
    if (declared == null && lowering.outline.doubts(name.key())) {
      return Value.UNKNOWN;
    } else if (declared == null || declared instanceof Declaration.OwnDie) {
      throw notCallable(name, caller);
    }
    List<Name> parameters = parameters(declared);
    if (parameters.size() != arguments.size()) {
      String list = parameters.stream().map(Name::text).collect(Collectors.joining(", "));
      throw Refusal.at(
          "arguments",
          span,
          "`"
              + name.text()
              + "` takes "
              + parameters.size()
              + (parameters.size() == 1 ? " value" : " values")
              + ", but here it is given "
              + arguments.size()
              + ".",
          "Write it as `" + name.text() + "(" + list + ")`, with no space before the bracket.");
    }
    List<Value> values = new ArrayList<>();
    List<Kind> kinds = new ArrayList<>();
    for (Expression argument : arguments) {
      Value value = caller.values.of(argument);
      values.add(value);
      kinds.add(value.kind().passedOn());
    }
    called.add(name.key());
    Made sum = version(declared, new Version(name.key(), kinds, false), span, caller);
    caller.dicePlaces += sum.rolls() ? 1 : 0;
    Expr call = call(sum.routine(), values, span);
    if (call.type() == Type.POOL || !sum.result().isPool()) {
      return sum.result().sort() == Kind.Sort.CLASH
          ? Value.UNKNOWN
          : new Value(sum.result(), call, null);
    }
    return new Value(
        sum.result(),
        call,
        () ->
            call(
                version(declared, new Version(name.key(), kinds, true), span, caller).routine(),
                values,
                span));
  }

  private static Expr call(Routine routine, List<Value> values, Span span) {
    List<Expr> arguments = new ArrayList<>();
    for (Value value : values) {
      arguments.add(
          routine.slots().get(arguments.size()) == Type.POOL
              ? value.dice(span)
              : value.plain(span));
    }
    return new Expr.Call(routine, arguments, span);
  }

  private Refusal notCallable(Name name, Frame caller) {
    String text = name.text();
    String message =
        "`" + text + "` is no definition, table or function, so no bracket can touch it.";
    if (Names.ROLL_NUMBERS.contains(name.key()) || name.key().equals("count")) {
      return Refusal.at(
          "not-callable",
          name.span(),
          message,
          name.key().equals("count")
              ? "Write, for example, `count of 6s in 3d6`."
              : "Write, for example, `" + text + " of 3d6`.");
    } else if (name.key().equals("round")) {
      return Refusal.at(
          "not-callable",
          name.span(),
          message,
          "Write `x rounded down` or `x rounded up`; for the nearest, `(x + 1/2) rounded down`.");
    }
    List<String> known = new ArrayList<>(Expression.Call.BUILT_IN);
    lowering.outline.declared.values().forEach(named -> known.add(0, named.name().text()));
    String advice =
        caller.values.names.isSet(name)
            ? "To multiply, write `" + text + " * (...)`."
            : "Declare it with `define "
                + text
                + "(x) = ...`. Built in are `min`, `max`, `abs`, `floor` and `ceil`.";
    return Refusal.at(
        "not-callable", name.span(), message, Spelling.didYouMean(text, known, advice));
  }

  private static List<Name> parameters(Declaration.Named declared) {
    return declared instanceof Declaration.Table table
        ? List.of(table.parameter())
        : ((Declaration.Define) declared).parameters();
  }

  /** Finds the mistakes of a definition or table, if no call has had it lowered. */
  void checkIfUnused(Declaration.Named declared, Frame frame) {
    if (!called.contains(declared.name().key())) {
      version(
          declared,
          new Version(
              declared.name().key(),
              Collections.nCopies(parameters(declared).size(), Kind.UNKNOWN),
              false),
          declared.span(),
          frame);
    }
  }

  private Made version(Declaration.Named declared, Version version, Span use, Frame caller) {
    Made routine = made.get(version);
    if (routine == null) {
      if (made.size() >= MOST_VERSIONS) {
        throw Refusal.at(
            "limit",
            use,
            "Definitions are used with more kinds of dice than the limit of "
                + Limits.grouped(MOST_VERSIONS)
                + ".");
      }
      routine = lowering.once(declared, use, () -> make(declared, version));
      made.put(version, routine);
    }
    caller.report(routine.diagnostics());
    return routine;
  }

  private Made make(Declaration.Named declared, Version version) {
    List<Name> parameters = parameters(declared);
    List<Statement> statements =
        declared instanceof Declaration.Define define ? define.body() : List.of();
    Span span = declared.name().span();
    Frame frame =
        new Frame(
            lowering, lowering.outline.namesSetIn(statements, parameters), lowering.narrating);
    if (parameters.stream().map(Name::key).distinct().count() < parameters.size()) {
      throw Refusal.at(
          "name-taken",
          span,
          "Two of the names in the brackets of `" + declared.name().text() + "` are the same.",
          "Give each its own.");
    }
    // The arguments go into the first slots.
    parameters.forEach(parameter -> frame.variable(parameter.key()));
    Variable result = frame.variable(RESULT);
    List<Stmt> body =
        frame.settle(
            span,
            () -> {
              for (int at = 0; at < parameters.size(); at++) {
                frame.give(
                    frame.variable(parameters.get(at).key()),
                    version.arguments().get(at),
                    parameters.get(at).span());
              }
              if (version.faces() && result.kind.isPool()) {
                frame.readFaces(result);
              }
              return declared instanceof Declaration.Table table
                  ? rows(table, result, frame)
                  : definition((Declaration.Define) declared, result, frame);
            });
    Kind kind = result.kind.passedOn();
    return new Made(
        new Routine(declared.name().text(), frame.slots(), body, result.slot),
        kind,
        frame.dicePlaces > 0,
        frame.diagnostics());
  }

  private List<Stmt> definition(Declaration.Define define, Variable result, Frame frame) {
    List<Stmt> body = new Steps(frame, define.name(), result).block(define.body());
    if (frame.flow.reachable && !lowering.outline.hasUnreadText()) {
      frame.report(
          Diagnostic.error(
              "no-give",
              define.name().span(),
              "`" + define.name().text() + "` can reach its `end` without giving a value.",
              "Add a last line with no `if`, such as `give 0`."));
    }
    return body;
  }

  private static List<Stmt> rows(Declaration.Table table, Variable result, Frame frame) {
    List<Stmt> body = new ArrayList<>();
    Span span = table.name().span();
    Value subject = widened(frame.values.of(table.parameter()), table, frame.lowering);
    for (Declaration.Row row : table.rows()) {
      frame.attempt(
          () -> {
            List<Stmt> then = new ArrayList<>();
            Expr matches = frame.values.faces.test(subject, row.faces(), table.parameter().span());
            frame.store(result, frame.values.of(row.value()), row.value().span(), then);
            then.add(new Stmt.Stop());
            Core.branch(body, matches, then, List.of());
          });
    }
    Expression otherwise = table.otherwise();
    frame.attempt(
        () -> {
          if (otherwise != null) {
            frame.store(result, frame.values.of(otherwise), otherwise.span(), body);
          } else {
            // Storing the fault in the result keeps it from being dropped as a value that nothing
            // reads.
            Expr fault = new Expr.Unary(UnaryOp.NO_ROW, subject.plain(span), Type.WHOLE, span);
            body.add(
                new Stmt.Assign(
                    result.slot,
                    result.type() == Type.POOL ? new Expr.Join(List.of(fault), span) : fault));
          }
        });
    return body;
  }

  /**
   * A table's argument, taken to show also the words that other calls may bring. Where dice are
   * looked up, a row for a word that no die of the file has is still a mistake.
   */
  private static Value widened(Value given, Declaration.Table table, Lowering lowering) {
    if (!given.kind().hasWords()) {
      return given;
    }
    Set<Long> codes = new TreeSet<>();
    Set<String> onDice = lowering.ownDice.declaredWords();
    for (Declaration.Row row : table.rows()) {
      for (Face face : row.faces()) {
        if (face instanceof Face.Single single
            && single.value() instanceof Expression.Word word
            && (!given.kind().isPool() || onDice.contains(word.text()))) {
          codes.add(lowering.words.code(word.text()));
        }
      }
    }
    return new Value(
        new Kind(given.kind().sort(), given.contents().or(Contents.ofWords(codes))),
        given.expr(),
        given.faces());
  }
}
