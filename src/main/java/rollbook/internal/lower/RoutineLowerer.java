package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.ValueType;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;

/**
 * Lowers each typed version of a definition or table, once for each form in which its result is
 * wanted.
 */
final class RoutineLowerer {
  /** With {@code faces} a result that is dice is given as such; without, perhaps as their sum. */
  private record Version(TypedBody body, boolean faces) {}

  private final ProgramLowerer program;
  private final Map<Version, FaceDemand> demands = new HashMap<>();
  private final Map<Version, Routine> routines = new HashMap<>();

  /** What each routine's slots are called. */
  final Map<Routine, List<Shown>> labels = new HashMap<>();

  RoutineLowerer(ProgramLowerer program) {
    this.program = program;
  }

  FaceDemand demand(TypedBody body, boolean faces) {
    return remembered(
        demands,
        new Version(body, faces),
        () ->
            new FaceDemand(
                this, body, program.narrating || program.file.symbols().listsWays(), faces));
  }

  /** Unlike {@code computeIfAbsent}, this allows the work to add entries. */
  private static <T> T remembered(Map<Version, T> known, Version version, Supplier<T> work) {
    T value = known.get(version);
    if (value == null) {
      value = work.get();
      known.put(version, value);
    }
    return value;
  }

  Expr call(Expression.Call call, TypedBody callee, FrameLowerer caller) {
    boolean faces = caller.demand.reads(call);
    List<Variable> parameters = List.copyOf(callee.scope().variables());
    List<Expr> arguments = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      Variable parameter = parameters.get(arguments.size());
      arguments.add(
          demand(callee, faces).holdsDice(parameter)
              ? caller.dice(argument)
              : callee.type(parameter).sort() == ValueType.Sort.FRACTION
                  ? caller.number(argument)
                  : ExprBuilder.whole(caller.plain(argument), argument.span()));
    }
    return new Expr.Call(
        remembered(routines, new Version(callee, faces), () -> lower(callee, faces)),
        arguments,
        call.span());
  }

  /**
   * Lowers a whole number that reads no variable, so that it reads no slot of whoever works it out.
   */
  Expr closed(String name, TypedBody where, Expression number) {
    FrameLowerer frame = new FrameLowerer(program, where, demand(where, false), false);
    Expr value = frame.whole(number);
    if (frame.slots().isEmpty()) {
      return value;
    }
    List<Stmt> body = new ArrayList<>();
    int result = frame.stored(value, body).slot();
    return new Expr.Call(new Routine(name, frame.slots(), body, result), List.of(), number.span());
  }

  private Routine lower(TypedBody body, boolean faces) {
    FrameLowerer frame = new FrameLowerer(program, body, demand(body, faces), program.narrating);
    Declaration.Callable declared =
        (Declaration.Callable) Objects.requireNonNull(body.declaration());
    // The arguments go into the first slots.
    declared.parameters().forEach(parameter -> frame.load(body.scope().target(parameter)));
    Expr.Load result = frame.load(body.scope().result());
    List<Stmt> code =
        declared instanceof Declaration.Table table
            ? rows(table, result, frame)
            : StatementLowerer.block(body.resolved().statements(), frame);
    Routine routine = new Routine(declared.name().text(), frame.slots(), code, result.slot());
    labels.put(routine, frame.labels());
    return routine;
  }

  private static List<Stmt> rows(Declaration.Table table, Expr.Load slot, FrameLowerer frame) {
    List<Stmt> code = new ArrayList<>();
    Variable result = frame.body.scope().result();
    for (Declaration.Row row : table.rows()) {
      List<Stmt> then = new ArrayList<>();
      Expr matches = new FaceLowerer(frame).test(table.parameter(), row.faces());
      frame.store(result, row.value(), row.value().span(), then);
      then.add(new Stmt.Stop());
      ExprBuilder.branch(code, matches, then, List.of());
    }
    Span span = table.name().span();
    if (table.otherwise() != null) {
      frame.store(result, table.otherwise(), table.otherwise().span(), code);
    } else {
      // Storing the fault in the result keeps it from being dropped as a value that nothing reads.
      Expr fault = new Expr.Unary(UnaryOp.NO_ROW, frame.plain(table.parameter()), Type.WHOLE, span);
      code.add(
          new Stmt.Assign(
              slot.slot(), slot.type() == Type.POOL ? new Expr.Join(List.of(fault), span) : fault));
    }
    return code;
  }
}
