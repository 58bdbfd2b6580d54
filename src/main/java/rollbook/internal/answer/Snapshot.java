package rollbook.internal.answer;

import java.util.List;

/** The simulated answers as they stood after some of a run's trials. */
public record Snapshot(long trials, List<Answer> answers) {}
