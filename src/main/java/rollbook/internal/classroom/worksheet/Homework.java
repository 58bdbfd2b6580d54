package rollbook.internal.classroom.worksheet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.check.Sentence;
import rollbook.internal.classroom.key.AnswerForm;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.KeySolver;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.classroom.mistakes.MistakeSurvey;
import rollbook.internal.classroom.roster.Roster;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.GameKeys;
import rollbook.internal.experiment.Revision;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** A worksheet's YAML file: the game, the students, and the questions that each must answer. */
public final class Homework {
  private static final int MOST_QUESTIONS = 100;

  private final Source yaml;
  private final Limits limits;
  private final Rules game;
  private final long seed;
  private final @Nullable Integer trials;
  private final Roster roster;
  private final Prose.Reader prose;
  private final String title;
  private final @Nullable Prose introduction;
  private final @Nullable Prose wording;
  private final List<Exercise> exercises = new ArrayList<>();
  private final KeySolver solver;
  private final SheetAllocator allocator;
  private final WorkedSolutions working;
  private final Map<Map<String, InputValue>, List<AnswerKey>> keys = new HashMap<>();

  private Homework(Source yaml, Roster.FileReader spreadsheets, Limits limits) {
    this.yaml = yaml;
    this.limits = limits;
    Yaml.Fields file =
        Yaml.read(yaml, limits)
            .fields(
                "rules",
                "seed",
                "students",
                "vary",
                "cases",
                "require",
                "distinct",
                "trials",
                "title",
                "introduction",
                "wording",
                "questions");
    this.game = GameKeys.rules(file.require("rules", "koffing.dice"), Rules.Reach.FILES, limits);
    this.seed = file.require("seed", "7").whole();
    this.trials = file.get("trials").map(Homework::readTrials).orElse(null);
    this.prose = new Prose.Reader(game, trials, new ArrayList<>());
    Yaml students = file.require("students", "30");
    this.roster = new Roster(students, spreadsheets);
    for (Yaml name : students.items()) {
      prose.warnIfCut(name, false);
    }
    this.title = file.get("title").map(prose::title).orElse(game.title());
    this.introduction = file.get("introduction").map(prose::read).orElse(null);
    this.wording = file.get("wording").map(prose::read).orElse(null);
    Yaml questions =
        file.require("questions", "[{ask: How likely is a win?, answer: chance of win}]");
    List<Revision.Written> shows = new ArrayList<>();
    for (Yaml item : questions.items()) {
      if (exercises.size() == MOST_QUESTIONS) {
        throw item.refuse("There are more than the limit of " + MOST_QUESTIONS + " questions.");
      }
      Exercise exercise = new Exercise(item, exercises.size() + 1, shows.size(), prose, limits);
      exercises.add(exercise);
      Optional.ofNullable(exercise.question()).ifPresent(shows::add);
    }
    if (shows.isEmpty()) {
      throw questions.refuse(
          "There are no questions with an answer here.", "Give one an `ask` and an `answer`.");
    }
    this.solver = KeySolver.of(game, shows, trials != null, limits);
    this.working = new WorkedSolutions(game, limits);
    this.allocator = new SheetAllocator(seed, file, game, limits);
  }

  /** Reads the file and all that it names, or throws a {@link Refusal}. */
  public static Homework load(Source yaml, Roster.FileReader spreadsheets, Limits limits) {
    if (yaml.name().matches("(?is).*\\.(dice|csv)")) {
      throw Refusal.of(
          "usage",
          yaml.name() + " is not a worksheet's YAML file.",
          "`rollbook new mine --from koffing-homework.yaml` makes one to start from.");
    }
    return new Homework(yaml, spreadsheets, limits);
  }

  /** Reads a number of trials for which a tolerance can be worked out. */
  public static int readTrials(Yaml value) {
    long trials = GameKeys.trials(value);
    if (trials > AnswerKey.MOST_TRIALS) {
      throw value.refuse(
          "This is past the limit of " + Limits.grouped(AnswerKey.MOST_TRIALS) + " trials.");
    }
    return (int) trials;
  }

  /** A sheet for each student, in the roster's order. */
  public List<StudentSheet> sheets() {
    Iterator<Map<String, InputValue>> dealt = allocator.deal(roster.students()).iterator();
    return roster.students().stream().map(student -> sheet(student, dealt.next())).toList();
  }

  public StudentSheet sheet(Student student, Map<String, InputValue> given) {
    Map<String, InputValue> inputs = game.inputs(given);
    return new StudentSheet(student, inputs, keys.computeIfAbsent(inputs, this::keys));
  }

  private List<AnswerKey> keys(Map<String, InputValue> inputs) {
    Iterator<Solution> solutions = solver.solve(inputs).iterator();
    return marked().stream().map(exercise -> exercise.key(solutions.next(), trials)).toList();
  }

  /** The inputs that set a sheet apart, as in "dice = 6, health = 2"; empty if none vary. */
  public String numbers(StudentSheet sheet) {
    Map<String, InputValue> own = new LinkedHashMap<>(sheet.inputs());
    own.keySet().retainAll(varied());
    return Inputs.text(own);
  }

  /** Whether the teacher's own words give every number that differs between sheets. */
  boolean wordsItsNumbers() {
    List<Prose> texts =
        Stream.concat(Stream.of(introduction, wording), exercises.stream().map(Exercise::ask))
            .filter(Objects::nonNull)
            .toList();
    return wording != null
        && varied().stream()
            .allMatch(input -> texts.stream().anyMatch(text -> text.mentions(input)));
  }

  /** The teacher's introduction; empty if there is none. */
  public String introduction(StudentSheet sheet) {
    return introduction == null ? "" : introduction.with(sheet.inputs());
  }

  /** The teacher's wording of the rules; empty if the sheet has the {@link #rules}. */
  public String wording(StudentSheet sheet) {
    return wording == null ? "" : wording.with(sheet.inputs());
  }

  /** The rules in plain English, with a sheet's numbers; none if the teacher has worded them. */
  public List<Sentence> rules(StudentSheet sheet) {
    if (wording != null) {
      return List.of();
    }
    List<Sentence> own = OwnSentences.of(game.script(), game.inputs(sheet.inputs()));
    return !own.isEmpty()
        ? own
        : game.readBack(sheet.inputs()).stream()
            .filter(sentence -> sentence.topic() == Sentence.Topic.RULE)
            .toList();
  }

  /** What every student is told to do; empty if that goes without saying. */
  public String task() {
    if (trials != null) {
      return "Simulate "
          + Figures.count(trials, "trial")
          + " of this game, and answer from your results.";
    }
    return introduction == null && wording == null
        ? "Work out each answer exactly, and round only at the end."
        : "";
  }

  /** Those of the rules, and then of this file. */
  public List<Diagnostic> warnings() {
    return Stream.concat(game.book().warnings().stream(), prose.warnings().stream()).toList();
  }

  /** The likely mistakes in answering the questions, which are solved only as they are needed. */
  public List<Mistake> mistakes(List<String> notes) {
    return Mistake.all(solver, numbers(), limits, notes);
  }

  public MistakeSurvey survey(Map<String, InputValue> inputs) {
    List<AnswerForm> forms = keys(game.inputs(inputs)).stream().map(AnswerKey::form).toList();
    return new MistakeSurvey(game, solver, numbers(), forms, inputs, trials, limits);
  }

  private List<Integer> numbers() {
    return marked().stream().map(Exercise::number).toList();
  }

  /** The rule files and this one. */
  public List<Source> sources() {
    return Stream.concat(game.sources().stream(), Stream.of(yaml)).toList();
  }

  public List<Exercise> exercises() {
    return exercises;
  }

  /** The exercises that are not written ones, in the order of a sheet's keys. */
  public List<Exercise> marked() {
    return exercises.stream().filter(exercise -> !exercise.isWritten()).toList();
  }

  /** The inputs that differ between sheets, in the rule file's order. */
  public List<String> varied() {
    return allocator.varied();
  }

  WorkedSolutions working() {
    return working;
  }

  SheetAllocator allocator() {
    return allocator;
  }

  public Rules game() {
    return game;
  }

  public String title() {
    return title;
  }

  public Roster roster() {
    return roster;
  }

  public long seed() {
    return seed;
  }

  /** Null when students compute the answers. */
  public @Nullable Integer trials() {
    return trials;
  }
}
