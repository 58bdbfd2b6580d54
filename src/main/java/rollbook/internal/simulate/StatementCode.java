package rollbook.internal.simulate;

import java.util.List;
import java.util.function.Predicate;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;

/** Writes the code for the statements of a trial or a routine. */
final class StatementCode {
  private static final int ROWS = 1;

  private final ValueCode values;
  private final ProgramCompiler compiler;
  private final Code code;
  private final Label stop = new Label();

  StatementCode(ValueCode values) {
    this.values = values;
    this.compiler = values.compiler;
    this.code = values.code;
  }

  /** Writes all of {@link Compiled#trials}. */
  void trials(Sheet sheet) {
    int row = values.row;
    Label end = new Label();
    code.integer(0).local(Opcodes.ISTORE, row);
    Label top = code.here();
    code.local(Opcodes.ILOAD, row).local(Opcodes.ILOAD, ROWS).jump(Opcodes.IF_ICMPGE, end);
    // A loop that writes to no field can be run on several rows at once.
    if (mayThrow(sheet)) {
      code.receiver().local(Opcodes.ILOAD, row).inherited(Opcodes.PUTFIELD, "done", int.class);
      code.receiver().number(0).inherited(Opcodes.PUTFIELD, "passes", long.class);
    }
    values.slots.clear();
    for (int deck = 0; deck < compiler.program.decks().size(); deck++) {
      pile(deck).call(Pile.class, "shuffle");
    }
    body(compiler.program.trial());
    sheet.entries().forEach(this::record);
    code.count(row, 1).jump(Opcodes.GOTO, top).place(end).op(Opcodes.RETURN).end();
  }

  private boolean mayThrow(Sheet sheet) {
    Speculation speculation = compiler.speculation;
    long cost = speculation.cost(compiler.program.trial());
    for (Sheet.Entry entry : sheet.entries()) {
      Expr given = entry.question().given();
      cost += given == null ? 0 : speculation.cost(given);
      cost += entry.values().stream().mapToLong(speculation::cost).sum();
    }
    return cost >= Speculation.NEVER
        || contains(
            compiler.program.trial(),
            stmt ->
                stmt instanceof Stmt.Assign assign
                    && speculation.cost(assign.value()) == Speculation.NEVER);
  }

  private static boolean contains(List<Stmt> block, Predicate<Stmt> wanted) {
    return block.stream()
        .anyMatch(
            stmt ->
                wanted.test(stmt)
                    || (stmt instanceof Stmt.If branch
                        && (contains(branch.then(), wanted)
                            || contains(branch.otherwise(), wanted))));
  }

  private void record(Sheet.Entry entry) {
    Expr given = entry.question().given();
    if (given == null) {
      recordValues(entry);
      return;
    }
    values.value(given);
    int kept = code.stored();
    cell(entry.start() - 1).load(kept).op(Opcodes.LASTORE);
    if (entry.values().stream().allMatch(v -> compiler.speculation.cost(v) < Speculation.NEVER)) {
      recordValues(entry);
    } else {
      Label discarded = new Label();
      code.load(kept).number(0).compare(Opcodes.IFEQ, discarded);
      values.sometimes(() -> recordValues(entry));
      code.place(discarded);
    }
  }

  private void recordValues(Sheet.Entry entry) {
    int column = entry.start();
    for (Expr value : entry.values()) {
      if (value.type() == Type.FRACTION) {
        int ratio = code.newLocal();
        values.fraction(value);
        code.local(Opcodes.ASTORE, ratio);
        for (String part : List.of("numerator", "denominator")) {
          cell(column++).local(Opcodes.ALOAD, ratio).call(Ratio.class, part).op(Opcodes.LASTORE);
        }
      } else {
        values.value(value);
        int whole = code.stored();
        cell(column++).load(whole).op(Opcodes.LASTORE);
      }
    }
  }

  /** Pushes a column and the current row. */
  private Code cell(int column) {
    return code.get(compiler.assembly.part(long[].class, trials -> trials.columns[column]))
        .local(Opcodes.ILOAD, values.row);
  }

  private Code pile(int deck) {
    return code.get(compiler.sharedPart(Pile.class, deck, trials -> trials.piles[deck]));
  }

  void body(List<Stmt> body) {
    block(body, stop, true);
    code.place(stop);
  }

  /**
   * Writes a block.
   *
   * @param broken where a break goes
   * @param last whether the trial or the routine ends when the block does
   */
  private void block(List<Stmt> block, Label broken, boolean last) {
    for (int i = 0; i < block.size(); i++) {
      Stmt stmt = block.get(i);
      if (stmt instanceof Stmt.Assign assign) {
        values.assign(assign.slot(), assign.value());
      } else if (stmt instanceof Stmt.If branch) {
        List<Stmt> rest = block.subList(i, block.size());
        boolean stops = contains(List.of(stmt), Stmt.Stop.class::isInstance);
        if (stops && last && isStraight(rest) && compiler.speculation.suits(rest)) {
          masked(rest, code.number(1).stored());
          return;
        } else if (!stops && isStraight(List.of(stmt)) && compiler.speculation.suits(branch)) {
          masked(List.of(stmt), code.number(1).stored());
        } else {
          branch(branch, broken, last && rest.size() == 1);
        }
      } else if (stmt instanceof Stmt.Loop loop) {
        loop(loop);
      } else if (stmt instanceof Stmt.Break || stmt instanceof Stmt.Stop) {
        code.jump(Opcodes.GOTO, stmt instanceof Stmt.Break ? broken : stop);
      } else if (stmt instanceof Stmt.Draw draw) {
        values.slots.store(draw.slot(), () -> draw(draw));
      } else if (stmt instanceof Stmt.Shuffle shuffle) {
        pile(shuffle.deck()).call(Pile.class, "shuffle");
      }
    }
  }

  /** Whether each slot that the block sets is a long; a whole value may go to a fraction's slot. */
  private boolean isStraight(List<Stmt> block) {
    return !contains(
        block,
        stmt ->
            stmt instanceof Stmt.Assign assign && values.slots.held(assign.slot()) != long.class);
  }

  private void branch(Stmt.If branch, Label broken, boolean last) {
    Label otherwise = new Label();
    Label end = new Label();
    values.jumpUnless(branch.condition(), otherwise);
    values.sometimes(
        () -> {
          block(branch.then(), broken, last);
          code.jump(Opcodes.GOTO, end).place(otherwise);
          block(branch.otherwise(), broken, last);
        });
    code.place(end);
  }

  private void loop(Stmt.Loop loop) {
    int began = code.passes().stored();
    Label top = code.here();
    Label end = new Label();
    values.sometimes(() -> block(loop.body(), end, false));
    code.pass(loop.span(), began).jump(Opcodes.GOTO, top).place(end);
  }

  /** Writes a block without branches. It has effect while the local is 1; a stop makes that 0. */
  private void masked(List<Stmt> block, int active) {
    for (Stmt stmt : block) {
      if (stmt instanceof Stmt.Assign assign) {
        values.slots.store(assign.slot(), () -> maskedValue(assign, active));
      } else if (stmt instanceof Stmt.If branch) {
        values.value(branch.condition());
        int then = code.load(active).op(Opcodes.LAND).stored();
        int otherwise = code.load(active).load(then).op(Opcodes.LXOR).stored();
        masked(branch.then(), then);
        masked(branch.otherwise(), otherwise);
        if (contains(List.of(stmt), Stmt.Stop.class::isInstance)) {
          code.load(then).load(otherwise).op(Opcodes.LOR).store(active);
        }
      } else {
        code.number(0).store(active);
      }
    }
  }

  private void maskedValue(Stmt.Assign assign, int active) {
    Expr.Binary step = Speculation.asStep(assign);
    if (step != null) {
      values.slots.load(assign.slot());
      values.value(step.right());
      code.load(active).op(Opcodes.LNEG).op(Opcodes.LAND);
      values.operators.apply(step);
    } else {
      code.load(active);
      values.value(assign.value());
      values.slots.load(assign.slot());
      code.call(Arithmetic.class, "select");
    }
  }

  private void draw(Stmt.Draw draw) {
    values.value(draw.count());
    int count = code.stored();
    pile(draw.deck()).load(count).constant(draw.span()).constant(compiler.limits);
    code.call(Pile.class, "check").receiver().load(count).call(Trials.class, "spend");
    Sink sink = new Sink(values, values.slots.packing(draw.slot()));
    code.repeat(
        count, () -> sink.add(() -> pile(draw.deck()).generator().call(Pile.class, "draw")));
    sink.push();
  }
}
