package rollbook.internal.classroom.worksheet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.check.Sentence;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.KeySolver;
import rollbook.internal.classroom.key.Queries;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.mistakes.MistakeSurvey;
import rollbook.internal.classroom.roster.Roster;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.GameKeys;
import rollbook.internal.experiment.Revision;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.Query;

/** A worksheet's YAML file: the game, the students, and the questions that each must answer. */
public final class Homework {

  private static final int MOST_QUESTIONS = 100;
  private static final Pattern BLANK = Pattern.compile("\\{\\{|}}|\\{([^{}]*)}");

  public final Rules game;
  public final Roster roster;
  public final long seed;
  public final @Nullable Integer trials;
  final SheetAllocator lottery;
  public final KeySolver exam;
  public final Limits limits;

  /** The inputs that differ between sheets, in the rule file's order. */
  public final List<String> varied;

  private final Source yaml;
  private final List<Diagnostic> warnings = new ArrayList<>();
  private final List<Yaml> asks = new ArrayList<>();
  private final List<Yaml> answers = new ArrayList<>();
  private final Map<Map<String, Long>, List<AnswerKey>> keys = new HashMap<>();

  /**
   * One student's problems.
   *
   * @param inputs all of the game's
   */
  public record Sheet(
      Student student, Map<String, Long> inputs, List<String> asks, List<AnswerKey> keys) {}

  private Homework(Source yaml, Roster.FileReader spreadsheets, Limits limits) {
    this.yaml = yaml;
    this.limits = limits;
    Yaml.Fields file =
        Yaml.read(yaml, limits)
            .fields("rules", "seed", "students", "vary", "require", "trials", "questions");
    this.game = GameKeys.rules(file.require("rules", "koffing.dice"), Rules.Reach.FILES, limits);
    this.seed = file.require("seed", "7").whole();
    this.roster = new Roster(file.require("students", "30"), spreadsheets);
    file.require("students", "30").items().forEach(name -> Prose.warnIfCut(name, false, warnings));
    this.trials = file.get("trials").map(Homework::trials).orElse(null);
    Yaml questions =
        file.require("questions", "[{ask: How likely is a win?, answer: chance of win}]");
    List<Revision.Written> shows = new ArrayList<>();
    for (Yaml item : questions.items()) {
      if (shows.size() == MOST_QUESTIONS) {
        throw item.refuse("There are more than the limit of " + MOST_QUESTIONS + " questions.");
      }
      Yaml.Fields question = item.fields("ask", "answer");
      Yaml ask = question.require("ask", "How likely is a win?");
      Yaml answer = question.require("answer", "chance of win");
      filled(ask, game.inputs(Map.of()));
      asks.add(ask);
      Prose.warnIfCut(ask, true, warnings);
      Prose.warnIfCut(answer, false, warnings);
      answers.add(answer);
      shows.add(gradable(answer));
    }
    if (shows.isEmpty()) {
      throw questions.refuse("There are no questions here.", "Give each an `ask` and an `answer`.");
    }
    this.exam = KeySolver.of(game, shows, trials != null, limits);
    Map<String, List<Long>> vary =
        file.get("vary").map(map -> GameKeys.inputs(map, game, limits)).orElse(Map.of());
    this.varied = game.inputs(Map.of()).keySet().stream().filter(vary::containsKey).toList();
    Requirements requirements =
        new Requirements(file.get("require").map(Yaml::items).orElse(List.of()), game, limits);
    this.lottery =
        file.get("vary")
            .orElse(questions)
            .blaming(() -> new SheetAllocator(seed, vary, requirements, limits));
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

  private static int trials(Yaml value) {
    long trials = GameKeys.trials(value);
    if (trials > AnswerKey.MOST_TRIALS) {
      throw value.refuse(
          "This is past the limit of " + Limits.grouped(AnswerKey.MOST_TRIALS) + " trials.");
    }
    return (int) trials;
  }

  private Revision.Written gradable(Yaml answer) {
    Revision.Written show = Queries.question(answer.text(), answer.span(), limits);
    Query.Kind kind = Queries.query(show).kind();
    if (kind == Query.Kind.TIMES && trials == null) {
      throw answer.refuse(
          "`times` counts simulated trials, and this worksheet sets none.",
          "Add a line such as `trials: 1000`, or ask for `chance of`.");
    }
    if (kind == Query.Kind.MODE && trials != null) {
      throw answer.refuse(
          "A simulated mode can jump between values that are far apart, so no tolerance is fair.",
          "Ask for a median or a mean, or take out `trials` to have it computed.");
    }
    return show;
  }

  private String filled(Yaml ask, Map<String, Long> inputs) {
    StringBuilder text = new StringBuilder();
    Matcher blank = BLANK.matcher(Prose.text(ask));
    while (blank.find()) {
      String name = blank.group(1) == null ? null : blank.group(1).strip();
      blank.appendReplacement(
          text,
          name == null
              ? blank.group().substring(1)
              : name.equalsIgnoreCase("trials") && trials != null
                  ? Limits.grouped(trials)
                  : String.valueOf(inputs.get(ask.blaming(() -> game.input(name)).name())));
    }
    return blank.appendTail(text).toString();
  }

  /** A sheet for each student, in the roster's order. */
  public List<Sheet> sheets() {
    return roster.students().stream().map(this::sheet).toList();
  }

  public Sheet sheet(Student student) {
    return sheet(student, lottery.draw(student));
  }

  public Sheet sheet(Student student, Map<String, Long> given) {
    Map<String, Long> inputs = game.inputs(given);
    return new Sheet(
        student,
        inputs,
        asks.stream().map(ask -> filled(ask, inputs)).toList(),
        keys.computeIfAbsent(inputs, this::keys));
  }

  private List<AnswerKey> keys(Map<String, Long> inputs) {
    List<Solution> solutions = exam.solve(inputs);
    return IntStream.range(0, solutions.size())
        .mapToObj(at -> answers.get(at).blaming(() -> AnswerKey.of(solutions.get(at), trials)))
        .toList();
  }

  /** The texts by which a column of answers may name a question, counted from 0. */
  public List<String> wordings(int question) {
    return List.of(Prose.text(asks.get(question)), answers.get(question).text());
  }

  /** The inputs that set a sheet apart, as in "dice = 6, health = 2"; empty if none vary. */
  public String numbers(Sheet sheet) {
    Map<String, Long> own = new LinkedHashMap<>(sheet.inputs());
    own.keySet().retainAll(varied);
    return Inputs.text(own);
  }

  /** What every student is told to do. */
  public String task() {
    return trials == null
        ? "Work out each answer exactly, and round only at the end."
        : "Simulate "
            + Figures.count(trials, "trial")
            + " of this game, and answer from your results.";
  }

  /** The rules in plain English, with a sheet's numbers. */
  public List<Sentence> rules(Sheet sheet) {
    return game.readBack(sheet.inputs()).stream()
        .filter(sentence -> sentence.topic() == Sentence.Topic.RULE)
        .toList();
  }

  /** Those of the rules, and then of this file. */
  public List<Diagnostic> warnings() {
    return Stream.concat(game.book().warnings().stream(), warnings.stream()).toList();
  }

  public MistakeSurvey survey(Map<String, Long> inputs) {
    return new MistakeSurvey(game, exam, inputs, trials, limits);
  }

  public Rules game() {
    return game;
  }

  /** The rule files and this one. */
  public List<Source> sources() {
    List<Source> sources = new ArrayList<>(game.sources());
    sources.add(yaml);

    return sources;
  }
}
