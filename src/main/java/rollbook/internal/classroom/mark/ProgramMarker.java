package rollbook.internal.classroom.mark;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.classroom.key.SayPattern;
import rollbook.internal.classroom.key.SayPattern.Printed;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.mark.MarkedProgram.Check;
import rollbook.internal.classroom.mark.MarkedProgram.Result;
import rollbook.internal.classroom.mark.StudentProgram.Execution;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.report.text.Printable;
import rollbook.internal.source.InputValue;
import rollbook.internal.spreadsheet.TypedText;

/** Runs a program as a plan says, and judges all that it printed together. */
public record ProgramMarker(MarkingPlan plan) {
  /**
   * In chi-square: a mistake that is named makes the figures 1,000 times likelier than no mistake.
   */
  private static final double CLEARLY = 2 * Math.log(1000);

  /** Mistakes within a factor of 20 of the likeliest are not told apart from it. */
  private static final double ALIKE = 2 * Math.log(20);

  private static final int MOST_NAMED = 3;
  private static final int LINES_SHOWN = 6;
  private static final int LONGEST_LINE = 200;

  /** Stops at the first run that does not end well, or that prints something else. */
  public MarkedProgram mark(String name, StudentProgram program) {
    List<Sample> samples = new ArrayList<>();
    for (MarkingPlan.Case one : plan.cases()) {
      String typed =
          one.inputs().values().stream().map(value -> value + "\n").collect(Collectors.joining());
      List<List<Printed>> runs = new ArrayList<>();
      while (runs.size() < one.runs()) {
        Execution run = program.run(typed);
        List<Printed> figures = new ArrayList<>();
        MarkedProgram fault = fault(name, run, one.inputs(), figures);
        if (fault != null) {
          return fault;
        }
        runs.add(figures);
      }
      samples.add(new Sample(one, runs));
    }
    return judge(name, samples);
  }

  /** Why a run gave no figures; null once they are all in the list. */
  private @Nullable MarkedProgram fault(
      String name, Execution run, Map<String, InputValue> inputs, List<Printed> figures) {
    String given = inputs.isEmpty() ? "It " : "Given " + Inputs.text(inputs) + ", it ";
    return switch (run.ending()) {
      case OUT_OF_TIME ->
          stopped(
              name,
              Result.TIMED_OUT,
              given
                  + "was still running after "
                  + Figures.count(plan.scheme().seconds(), "second")
                  + ".",
              run.output());
      case TOO_MUCH_OUTPUT ->
          stopped(
              name,
              Result.FLOODED,
              given + "printed more than the limit of 1 MB.",
              run.output().substring(0, Math.min(run.output().length(), 2 * LONGEST_LINE)));
      case FAILED ->
          stopped(
              name,
              Result.CRASHED,
              given + "ended with exit code " + run.exitCode() + ".",
              run.errors().isBlank() ? run.output() : run.errors());
      case FINISHED -> {
        List<String> lines = new ArrayList<>(List.of(run.output().split("[\r\n]+")));
        SayPattern missing =
            plan.scheme().says().stream()
                .filter(say -> !take(say, lines, inputs, figures))
                .findFirst()
                .orElse(null);
        yield missing == null
            ? null
            : stopped(
                name,
                Result.UNREADABLE,
                given + "printed no line like: " + missing.example(slot -> known(slot, inputs)),
                run.output());
      }
    };
  }

  private static MarkedProgram stopped(String name, Result result, String reason, String output) {
    List<String> lines = output.lines().filter(line -> !line.isBlank()).toList();
    String last =
        lines.stream()
            .skip(Math.max(0, lines.size() - LINES_SHOWN))
            .map(line -> Printable.of(TypedText.shortened(line, LONGEST_LINE)))
            .collect(Collectors.joining("\n"));
    return new MarkedProgram(name, result, reason, last, List.of(), List.of(), List.of());
  }

  /** The whole number that must stand in a slot; null if there is none. */
  private @Nullable Long known(SayPattern.Slot slot, Map<String, InputValue> inputs) {
    if (slot.query() != null) {
      return null;
    }
    InputValue value =
        inputs.entrySet().stream()
            .filter(input -> input.getKey().equalsIgnoreCase(slot.name()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(InputValue.of(plan.scheme().trials()));
    return value.isWhole() ? value.whole() : null;
  }

  /**
   * Takes out the first line that follows the pattern with the right inputs, and keeps its figures.
   */
  private boolean take(
      SayPattern say, List<String> lines, Map<String, InputValue> inputs, List<Printed> figures) {
    for (int line = 0; line < lines.size(); line++) {
      List<Printed> numbers = say.read(lines.get(line)).orElse(null);
      List<Printed> own = new ArrayList<>();
      boolean agrees = numbers != null;
      for (int at = 0; numbers != null && at < numbers.size(); at++) {
        Long known = known(say.slots().get(at), inputs);
        if (say.slots().get(at).query() != null) {
          own.add(numbers.get(at));
        } else if (known != null) {
          agrees &= numbers.get(at).value().compareTo(BigDecimal.valueOf(known)) == 0;
        }
      }
      if (agrees) {
        lines.remove(line);
        figures.addAll(own);
        return true;
      }
    }
    return false;
  }

  private MarkedProgram judge(String name, List<Sample> all) {
    boolean repeats = RepeatedOutput.isIn(all);
    List<Sample> samples = repeats ? all.stream().map(Sample::withoutRepeats).toList() : all;
    List<Check> checks = new ArrayList<>();
    boolean exact = repeats;
    boolean coarse = true;
    for (Sample sample : samples) {
      for (int at = 0; at < sample.of().tests().size(); at++) {
        HypothesisTest test = sample.of().tests().get(at);
        double[] values = sample.values(at);
        boolean passes = test.accepts(values, plan.riskOfATest());
        checks.add(
            new Check(
                sample.of().inputs(),
                plan.scheme().figures().get(at).name(),
                values.length,
                HypothesisTest.mean(values),
                test,
                passes));
        int figure = at;
        int places = samples.stream().mapToInt(one -> one.places(figure)).max().orElse(0);
        exact &=
            values.length == 1
                && Math.abs(values[0] - test.expected())
                    <= Math.max(Math.pow(10, -places), test.error() / 10);
        coarse &= passes || test.coarsened(places).accepts(values, plan.riskOfATest());
      }
    }
    List<String> notes = new ArrayList<>();
    if (exact) {
      notes.add("It prints the exact answer every time, so it seems not to roll any dice.");
    } else if (repeats) {
      notes.add(
          "It prints the same “random” figures again and again, as a fixed seed or one from the"
              + " clock would. Each counts once, so a small mistake could pass.");
    }
    long failed = checks.stream().filter(check -> !check.passes()).count();
    if (failed == 0) {
      return new MarkedProgram(
          name,
          Result.PASSED,
          "Every figure is what a correct program could print.",
          "",
          checks,
          List.of(),
          notes);
    } else if (coarse) {
      return new MarkedProgram(
          name,
          Result.UNREADABLE,
          "It prints fewer decimals than are asked for, and too few to tell.",
          "",
          checks,
          List.of(),
          notes);
    }
    return new MarkedProgram(
        name,
        Result.WRONG,
        failed
            + " of "
            + Figures.count(checks.size(), "figure")
            + " are further from the exact answer than luck explains.",
        "",
        checks,
        explaining(samples),
        notes);
  }

  /** The mistakes under which every test passes, and that fit clearly better than none. */
  private List<Mistake> explaining(List<Sample> samples) {
    double right = 0;
    for (Sample sample : samples) {
      right += chiSquare(sample, sample.of().tests());
    }
    Map<Mistake, Double> fits = new LinkedHashMap<>();
    for (Mistake mistake : plan.mistakes()) {
      double sum = 0;
      for (Sample sample : samples) {
        List<Solution> wrong = mistake.solve(sample.of().inputs()).orElse(List.of());
        List<HypothesisTest> tests =
            IntStream.range(0, wrong.size())
                .mapToObj(at -> sample.of().tests().get(at).under(wrong.get(at)))
                .toList();
        boolean accepted =
            !tests.isEmpty()
                && IntStream.range(0, tests.size())
                    .allMatch(at -> tests.get(at).accepts(sample.values(at), plan.riskOfATest()));
        sum += accepted ? chiSquare(sample, tests) : Double.POSITIVE_INFINITY;
      }
      if (sum < right - CLEARLY) {
        fits.put(mistake, sum);
      }
    }
    double best = fits.values().stream().min(Double::compare).orElse(0.0);
    return fits.entrySet().stream()
        .filter(fit -> fit.getValue() < best + ALIKE)
        .sorted(Map.Entry.comparingByValue())
        .limit(MOST_NAMED)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Averaged over the figures, since those of one run may all say the same thing. */
  private static double chiSquare(Sample sample, List<HypothesisTest> tests) {
    return IntStream.range(0, tests.size())
        .mapToDouble(at -> tests.get(at).chiSquare(sample.values(at)))
        .average()
        .orElse(0);
  }
}
