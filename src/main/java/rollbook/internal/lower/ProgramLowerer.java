package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.Lowered;
import rollbook.internal.check.Narration;
import rollbook.internal.check.Probed;
import rollbook.internal.check.Suspicion;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.TypedFile;
import rollbook.internal.check.types.ValueType;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/** Lowers a typed file, to run it or to tell one trial, and holds what all its frames share. */
public final class ProgramLowerer {
  final TypedFile file;
  final boolean narrating;
  final WordCodes words = new WordCodes();
  final DeclaredDiceLowerer dice = new DeclaredDiceLowerer(this);
  final RoutineLowerer routines = new RoutineLowerer(this);

  ProbeLowerer probes = new ProbeLowerer(List.of());
  private final FrameLowerer frame;
  private final Expr outcome;
  private final List<Stmt> trial = new ArrayList<>();

  private ProgramLowerer(TypedFile file, boolean narrating) {
    this.file = file;
    this.narrating = narrating;
    frame = new FrameLowerer(this, file.trial(), routines.demand(file.trial(), false), narrating);
    Expr undecided = new Expr.Const(words.code(file.symbols().undecided()));
    outcome = file.symbols().outcomes().isEmpty() ? undecided : frame.stored(undecided, trial);
  }

  /** The faults of the declared dice, of those whose types are sound. */
  public static Set<Diagnostic> faultyDice(TypedFile file) {
    DeclaredDiceLowerer dice = new ProgramLowerer(file, false).dice;
    Set<Diagnostic> faults = new LinkedHashSet<>();
    for (OwnDie die : Walk.only(List.copyOf(file.symbols().declared()), OwnDie.class)) {
      TypedBody faces = file.dice().faces(die);
      try {
        if (faces != null
            && faces.errors().isEmpty()
            && (faces.withAllUsed().size() == 1 || file.symbols().mistakes().isEmpty())) {
          dice.check(die);
        }
      } catch (Refusal refusal) {
        faults.addAll(refusal.diagnostics());
      }
    }
    return faults;
  }

  /** Lowers a file that has no errors of names or types; refuses what its inputs make faulty. */
  public static Lowered lower(TypedFile file) {
    return new ProgramLowerer(file, false).lower();
  }

  private Lowered lower() {
    steps();
    QuestionLowerer questions = new QuestionLowerer(frame, trial);
    int shown = questions.lower(file.questions());

    Program program = program(questions.all);
    return new Lowered(
        program,
        problem(program, questions.aim),
        questions.derived,
        shown,
        questions.sayings,
        questions.expectations);
  }

  /** Lowers the trial, with a question for each probe in place of the file's own. */
  public static Probed probe(TypedFile file, List<Suspicion> suspicions) {
    ProgramLowerer lowerer = new ProgramLowerer(file, false);
    lowerer.probes = new ProbeLowerer(suspicions);
    lowerer.steps();
    return new Probed(
        suspicions,
        lowerer.program(lowerer.probes.questions(lowerer.frame)),
        lowerer.probes.places);
  }

  /** Lowers one trial to be told, with a claim that has been typed with the file. */
  public static Narration narrate(TypedFile file, @Nullable Expression claim) {
    return new ProgramLowerer(file, true).narrate(claim);
  }

  private Narration narrate(@Nullable Expression claim) {
    steps();
    List<Shown> ending = new ArrayList<>(frame.names());
    Variable roll = frame.body.variable(file.lastRoll());
    ValueType held = frame.body.type(file.lastRoll());
    if (roll != null
        && ending.size() == (roll.hidden() ? 0 : 1)
        && !held.hasWords()
        && !held.isUnknown()
        && (roll.hidden() || held.isPool())) {
      ending.add(frame.shown("sum", file.lastRoll()));
    }
    if (!file.symbols().outcomes().isEmpty()) {
      ending.add(shownOutcome());
    }
    if (claim != null) {
      ending.add(new Shown(Narration.CLAIM, frame.value(claim), Shown.Style.TRUTH));
    } else if (frame.body.dicePlaces() == 0) {
      ending.addAll(askedDice());
    }
    DecisionProblem.Aim aim = new QuestionLowerer(frame, trial).aim(file.questions());
    Program program = program(List.of());
    return new Narration(program, problem(program, aim), ending);
  }

  private @Nullable DecisionProblem problem(Program program, DecisionProblem.@Nullable Aim aim) {
    return aim == null ? null : new DecisionProblem(program, aim, frame.labels(), routines.labels);
  }

  /**
   * The values that the questions roll dice for, which are all that there is to tell of a trial
   * with none.
   */
  private List<Shown> askedDice() {
    Map<String, Shown> asked = new LinkedHashMap<>();
    for (Declaration.Show show : Walk.only(file.questions(), Declaration.Show.class)) {
      for (Expression value :
          show.query().given() == null && !show.query().kind().isDerived()
              ? show.query().values()
              : List.<Expression>of()) {
        if (frame.body.dicePlaces(value) > 0) {
          asked.computeIfAbsent(
              Wording.of(value, frame.body.scope()::spelled), label -> frame.shown(label, value));
        }
      }
    }
    return List.copyOf(asked.values());
  }

  private void steps() {
    trial.addAll(StatementLowerer.block(file.symbols().steps(), frame));
  }

  private Program program(List<Question> questions) {
    return new Program(frame.slots(), trial, questions, dice.decks(), words.table());
  }

  /** How the trial ended. */
  Expr outcome() {
    return outcome;
  }

  int outcomeSlot() {
    return ((Expr.Load) outcome).slot();
  }

  private Shown shownOutcome() {
    return new Shown("outcome", outcome, Shown.Style.WORD);
  }
}
